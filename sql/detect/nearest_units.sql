-- One row per unit and one of its best hits.
-- Namesakes and others have separate quotas, so that a crowd of either cannot hide the nearest of the other.

-- One integer holds a whole hit, because keeping the largest few integers is far quicker than sorting rows.
-- From the top: 15 bits of score, 27 for the other unit, and three percentages of 7 bits.
CREATE TABLE work.nearest_units AS
WITH covered AS (
    SELECT query_id, target_id, query.main_name = target.main_name AS is_namesake,
        least(bitscore, 32767)::BIGINT * (1::BIGINT << 48) + (100 * identity)::BIGINT * (1 << 14) AS strength,
        least(100 * span(query_start, query_end) // query.length, 100) AS of_query,
        least(100 * span(target_start, target_end) // target.length, 100) AS of_target
    FROM unit_hits
    JOIN unit_facts AS query ON query.unit = query_id JOIN unit_facts AS target ON target.unit = target_id
),
directed AS (
    SELECT unnest([query_id, target_id]) AS unit, is_namesake, unnest([
        strength + target_id * (1::BIGINT << 21) + of_query * 128 + of_target,
        strength + query_id * (1::BIGINT << 21) + of_target * 128 + of_query
    ]) AS hit
    FROM covered
)
SELECT unit, ((hit >> 21) % (1 << 27))::INTEGER AS other_unit, (hit >> 48)::INTEGER AS bitscore,
    (hit >> 14 & 127)::FLOAT / 100 AS identity, (hit >> 7 & 127)::FLOAT / 100 AS coverage,
    (hit & 127)::FLOAT / 100 AS other_coverage
FROM (SELECT unit, unnest(max(hit, 8)) AS hit FROM directed GROUP BY unit, is_namesake);
