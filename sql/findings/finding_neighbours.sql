-- One row per subject of a finding and near relative, with their alignment.
-- A subject may be a redundant entry, which the search never aligned, so each pair is aligned here.
CREATE OR REPLACE TABLE finding_neighbours AS
WITH subjects AS (
    SELECT finding_id, accession, seq_id, claim, compared_with
    FROM (
        SELECT finding_id, unnest(subjects) AS accession, compared_with FROM identified
        -- These are about wording or numbers alone, and may have thousands of subjects.
        WHERE kind <> 'name_style' AND (kind <> 'ec_conflict' OR compared_with IS NOT NULL)
    )
    JOIN judged USING (accession)
),
nearest AS (
    SELECT claim, [best[2] FOR best IN max((bitscore, relative), $relatives_shown)]
        || [any_value(own.best.relative)] AS nearest
    FROM relatives JOIN rulings USING (claim, panel) SEMI JOIN subjects USING (claim) GROUP BY claim
),
pairs AS (
    SELECT finding_id, accession, seq_id, unnest(list_distinct(list_concat(nearest, compared_with))) AS neighbour
    FROM subjects LEFT JOIN nearest USING (claim)
),
aligned AS MATERIALIZED (
    SELECT finding_id, pairs.accession, neighbour, a.length, b.length AS neighbour_length,
        align(a.sequence, b.sequence) AS hit
    FROM pairs JOIN judged AS other ON other.accession = neighbour
    JOIN sequences AS a ON a.seq_id = pairs.seq_id JOIN known_sequences AS b ON b.seq_id = other.seq_id
    WHERE neighbour <> pairs.accession
)
SELECT finding_id, accession, neighbour, identity, span(query_start, query_end) / length AS coverage,
    span(target_start, target_end) / neighbour_length AS neighbour_coverage,
    evalue_of(bitscore, length, neighbour_length) AS evalue, query_start AS seq_start, query_end AS seq_end,
    target_start AS neighbour_start, target_end AS neighbour_end
FROM (SELECT * EXCLUDE (hit), hit.* FROM aligned)
WHERE is_related(bitscore, length, neighbour_length) OR least(identity, coverage) >= $unit_identity
ORDER BY finding_id, accession, evalue, neighbour;
