-- One row per subject of a finding and near neighbour, with their alignment.
-- A subject may be a redundant entry, which the search never aligned, so each pair is aligned here.
CREATE OR REPLACE TABLE finding_neighbours AS
WITH subjects AS (
    SELECT finding_id, accession, seq_id, claim, compared_with
    FROM (SELECT finding_id, unnest(subjects) AS accession, compared_with FROM identified)
    JOIN judged USING (accession)
),
nearest AS (
    SELECT own.claim, [best[2] FOR best IN max((bitscore, other.head), 3)] AS nearest
    FROM neighbours AS own JOIN claims AS other ON other.claim = own.other
    WHERE own.claim IN (SELECT claim FROM subjects)
    GROUP BY own.claim
),
pairs AS (
    SELECT finding_id, accession, seq_id, unnest(list_distinct(list_concat(nearest, compared_with))) AS neighbour
    FROM subjects LEFT JOIN nearest USING (claim)
),
aligned AS MATERIALIZED (
    SELECT finding_id, pairs.accession, neighbour, a.length, b.length AS neighbour_length,
        align(a.sequence, b.sequence) AS hit
    FROM pairs JOIN judged AS other ON other.accession = neighbour
    JOIN sequences AS a ON a.seq_id = pairs.seq_id JOIN sequences AS b ON b.seq_id = other.seq_id
    WHERE neighbour <> pairs.accession
),
measured AS MATERIALIZED (
    SELECT finding_id, accession, neighbour, identity, span(query_start, query_end) / length AS coverage,
        span(target_start, target_end) / neighbour_length AS neighbour_coverage,
        evalue_of(bitscore, length, neighbour_length) AS evalue, query_start AS seq_start, query_end AS seq_end,
        target_start AS neighbour_start, target_end AS neighbour_end
    FROM (SELECT * EXCLUDE (hit), hit.* FROM aligned) WHERE bitscore > 0
)
FROM measured WHERE evalue <= 10 OR identity >= 0.8 AND coverage >= 0.8
ORDER BY finding_id, accession, evalue, neighbour;
