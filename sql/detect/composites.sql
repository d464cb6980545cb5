-- One row per unit that holds two unrelated whole proteins side by side.
-- This is the shape of a fusion. A rare one resembles two families, so it neither votes nor is judged by votes.
CREATE TABLE work.whole_parts AS
-- Two halves of one protein are not two proteins.
WITH stubs AS (
    SELECT unit FROM claims LEFT JOIN island_claims USING (claim) LEFT JOIN islands USING (island)
    GROUP BY unit HAVING bool_and(claims.is_fragment OR coalesce(length < usual_length / 2, false))
)
SELECT query_id AS unit, target_id AS part, bitscore, identity, query_start AS first, query_end AS last
FROM unit_hits JOIN unit_facts AS whole ON whole.unit = query_id JOIN unit_facts AS part ON part.unit = target_id
WHERE whole.length >= part.length + 40
    AND span(target_start, target_end) >= if(part.main_name = whole.main_name, 0.3, 0.7) * part.length
    AND greatest(query_start - 1, whole.length - query_end) >= 40 AND part.unit NOT IN (FROM stubs);

CREATE TABLE work.part_pairs AS
WITH strongest AS (
    SELECT unit, max({bitscore: bitscore, part: part, identity: identity, first: first, last: last}) AS one
    FROM whole_parts GROUP BY unit
),
paired AS (
    SELECT unit, one, max({bitscore: bitscore, part: part, identity: identity, first: first, last: last}) AS other
    FROM strongest JOIN whole_parts USING (unit)
    WHERE overlap(first, last, one.first, one.last) <= least(span(first, last), span(one.first, one.last)) / 5
    GROUP BY unit, one
)
SELECT paired.unit, if(one.first < other.first, one, other) AS n_part, if(one.first < other.first, other, one) AS c_part
FROM paired JOIN unit_facts AS a ON a.unit = one.part JOIN unit_facts AS b ON b.unit = other.part
ANTI JOIN unit_hits ON query_id = least(one.part, other.part) AND target_id = greatest(one.part, other.part)
WHERE a.main_name <> b.main_name;

-- `alike` counts the other units that have both parts in the same order: evolution repeats itself, slips seldom do.
CREATE TABLE work.composites AS
WITH regions AS (
    SELECT query_id AS unit, query_start AS first, query_end AS last FROM unit_hits
    WHERE query_id IN (SELECT unit FROM part_pairs)
    UNION ALL
    SELECT target_id, target_start, target_end FROM unit_hits WHERE target_id IN (SELECT unit FROM part_pairs)
),
counts AS (
    SELECT unit,
        count(*) FILTER (in_n AND in_c) AS alike, count(*) FILTER (in_n AND NOT in_c) AS n_only,
        count(*) FILTER (in_c AND NOT in_n) AS c_only
    FROM (
        SELECT unit,
            overlap(first, last, n_part.first, n_part.last) >= span(n_part.first, n_part.last) / 2 AS in_n,
            overlap(first, last, c_part.first, c_part.last) >= span(c_part.first, c_part.last) / 2 AS in_c
        FROM part_pairs JOIN regions USING (unit)
    )
    GROUP BY unit
)
FROM part_pairs JOIN counts USING (unit) WHERE alike < greatest(n_only, c_only);

CREATE VIEW work.rare_composites AS SELECT unit FROM composites WHERE alike < 2;

DROP TABLE whole_parts;
