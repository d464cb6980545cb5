-- One row per unit that holds two unrelated whole proteins side by side, while most relatives have only one of them.
-- This is the shape of a fusion. `alike` counts the relatives with both: evolution repeats itself, and slips seldom do.
CREATE VIEW work.forward_hits AS
SELECT query_id AS unit, target_id AS other_unit, bitscore, identity, query_start AS first,
    query_end AS last, target_start, target_end
FROM unit_hits UNION ALL FROM trusted_hits WHERE other_id < 0;

CREATE TABLE work.partial_hits AS
WITH leaders AS (
    SELECT unit, min((NOT is_trusted, -species_count, claim))[3] AS claim, max(length) AS length
    FROM claims WHERE is_whole GROUP BY unit
)
SELECT hits.unit, struct_pack(bitscore, part := part.claim, identity, first, last) AS hit
FROM forward_hits AS hits JOIN leaders AS whole USING (unit) JOIN leaders AS part ON part.unit = other_unit
WHERE whole.length >= part.length + $shortest_part AND span(target_start, target_end) >= $half * part.length
    AND greatest(first - 1, whole.length - last) >= $shortest_part
    AND part.claim NOT IN (SELECT claim FROM short_claims WHERE is_namesake);

CREATE TABLE work.composites AS
WITH paired AS (
    SELECT unit, one, max(hit) AS other
    FROM (SELECT unit, max(hit) AS one FROM partial_hits GROUP BY unit) JOIN partial_hits USING (unit)
    WHERE overlap(hit.first, hit.last, one.first, one.last)
        <= $part_overlap * least(span(hit.first, hit.last), span(one.first, one.last))
    GROUP BY unit, one
),
distinct_parts AS MATERIALIZED (
    SELECT paired.unit, if(one.first < other.first, one, other) AS n_part,
        if(one.first < other.first, other, one) AS c_part
    FROM paired JOIN claims AS a ON a.claim = one.part JOIN claims AS b ON b.claim = other.part
    JOIN known_sequences AS x ON x.seq_id = a.seq_id JOIN known_sequences AS y ON y.seq_id = b.seq_id
    WHERE a.key <> b.key AND NOT is_related(align(x.sequence, y.sequence).bitscore, a.length, b.length)
),
covered AS (
    SELECT unit, n_part, c_part,
        overlap(first, last, n_part.first, n_part.last) >= $half * span(n_part.first, n_part.last) AS in_n,
        overlap(first, last, c_part.first, c_part.last) >= $half * span(c_part.first, c_part.last) AS in_c
    FROM distinct_parts
    JOIN (
        SELECT unit, first, last FROM forward_hits
        UNION ALL SELECT other_unit, target_start, target_end FROM forward_hits
    ) USING (unit)
)
SELECT unit, n_part, c_part, count(*) FILTER (in_n AND in_c) AS alike,
    count(*) FILTER (in_n AND NOT in_c) AS n_only, count(*) FILTER (in_c AND NOT in_n) AS c_only
FROM covered GROUP BY unit, n_part, c_part HAVING alike < greatest(n_only, c_only);
