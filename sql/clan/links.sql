-- One row per descriptive description, placed in the single linkage order of all pairs that score 1e-2 or better.
-- Comparing all pairs is quadratic; a join on each annotation's rarest words finds the same clusters.
--
-- With weights -ln(frequency), a pair with totals A and B that shares S has the score exp(-(3S - A - B)).
-- To reach the threshold's weight T it needs S >= (A + T) / 2, and likewise for B.
CREATE OR REPLACE TEMP MACRO loosest_weight() AS clan_weight(1e-2);

CREATE OR REPLACE TEMP TABLE annotation_words AS
WITH used AS (SELECT annotation, unnest(words) AS word FROM annotations),
ranked AS (
    SELECT word, clan_weight(frequency) AS weight, row_number() OVER (ORDER BY frequency, word)::INTEGER AS word_id,
        is_shared
    FROM (SELECT word, count(*) > 1 AS is_shared FROM used GROUP BY word) JOIN clan_frequencies USING (word)
)
SELECT annotation, word_id, weight, is_shared FROM used JOIN ranked USING (word);

-- Annotations that differ only in words of their own, such as locus tags, can be countless. The lightest of them scores
-- best with every other annotation, so it alone enters the join, and the rest are tied to it.
CREATE OR REPLACE TEMP TABLE annotation_totals AS
SELECT *, first(annotation) OVER alike AS lightest, first(total) OVER alike AS lightest_total
FROM (
    SELECT annotation, sum(weight)::BIGINT AS total,
        coalesce(sum(weight) FILTER (is_shared), 0)::BIGINT AS shared_total,
        list_sort(list(word_id) FILTER (is_shared)) AS shared_words
    FROM annotation_words GROUP BY annotation
)
WINDOW alike AS (PARTITION BY shared_words ORDER BY total, annotation);

-- `remaining` is the most that a pair can share if this is the rarest word that it shares.
CREATE OR REPLACE TEMP TABLE joinable_words AS
SELECT annotation, word_id, weight, total,
    sum(weight) OVER (PARTITION BY annotation ORDER BY word_id DESC)::BIGINT AS remaining
FROM annotation_words JOIN annotation_totals USING (annotation)
WHERE is_shared AND annotation = lightest;

CREATE OR REPLACE TEMP TABLE annotation_links AS
WITH rarest AS (FROM joinable_words WHERE 2 * remaining >= total + loosest_weight()),
candidates AS (
    SELECT DISTINCT one.annotation AS a, other.annotation AS b, one.total + other.total AS totals
    FROM rarest AS one JOIN rarest AS other USING (word_id)
    WHERE one.annotation < other.annotation
        AND 3 * least(one.remaining, other.remaining) >= one.total + other.total + loosest_weight()
),
scored AS (
    SELECT a, b, (3 * sum(one.weight) - totals)::BIGINT AS weight
    FROM candidates
    JOIN joinable_words AS one ON one.annotation = a
    SEMI JOIN joinable_words AS other ON other.annotation = b AND other.word_id = one.word_id
    GROUP BY a, b, totals
    UNION ALL
    SELECT lightest, annotation, 3 * shared_total - total - lightest_total FROM annotation_totals
)
FROM scored WHERE weight >= loosest_weight()
UNION ALL
SELECT annotation, annotation, total FROM annotation_totals;

CREATE OR REPLACE TABLE clan_descriptions AS
SELECT unnest(descriptions) AS description, total AS own_weight, position, weight AS link_weight
FROM (SELECT unnest(linkage_order(list({a: a, b: b, weight: weight})), recursive := true) FROM annotation_links)
JOIN annotations ON annotation = node
JOIN annotation_totals USING (annotation)
WHERE total >= loosest_weight()
ORDER BY position, description;
