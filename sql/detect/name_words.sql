-- One row per plain name that has words, with those words sorted by how much they say.
-- Names that share no key are compared by these.
CREATE TABLE work.name_words AS
WITH used AS (
    -- A cofactor is no function: "ATP-binding protein" says no more than "binding protein".
    SELECT plain, unnest(tokens(regexp_replace(plain,
        '(?i)\b([AG][MT]P|[DR]NA|FAD|FMN|SAM|NADP?H?(\(P\)H?)?|PLP|CoA)[- ](binding|dependent|linked)',
        'binding', 'g'))) AS token
    FROM (SELECT DISTINCT plain FROM plain_names)
),
grades AS MATERIALIZED (SELECT token, grade_of(token) AS grade FROM (SELECT DISTINCT token FROM used)),
graded AS MATERIALIZED (
    SELECT token, grade, is_phenotype_word(lower(token)) AS is_phenotype,
        CASE WHEN grade <> 'empty' THEN lower(token) END AS word,
        CASE WHEN grade IN ('broad', 'specific') THEN word END AS term,
        CASE WHEN grade IN ('symbol', 'specific') AND is_topic_word(word) THEN word[:6] END AS topic
    FROM grades
)
SELECT plain, max(grade) AS best, bool_or(grade = 'symbol') AS has_symbol, bool_or(is_phenotype) AS has_phenotype,
    list_distinct(list(word)) AS words, list_distinct(list(term)) AS terms, list_distinct(list(topic)) AS topics,
    bit_or(1::BIGINT << (hash(word) % 62)::INTEGER) FILTER (word IS NOT NULL) AS word_bits
FROM used JOIN graded USING (token) GROUP BY plain;
