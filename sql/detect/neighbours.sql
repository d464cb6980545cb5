-- One row per claim and neighbouring claim, with their similarity and how their labels relate.
-- Namesakes and others have separate quotas, so that a crowd of either cannot hide the nearest of the other.

-- Ranks by a score and breaks ties by an id, in one integer, which aggregates far faster than a struct.
CREATE MACRO work.ranking(score, id) AS score::BIGINT * (1 << 27) + id;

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

-- The search never compared the members of one unit. A unit's four leading claims do its voting.
CREATE TABLE work.fellow_claims AS
WITH aligned AS MATERIALIZED (
    SELECT own.claim, other.claim AS other, own.length, other.length AS other_length,
        align(a.sequence, b.sequence) AS hit
    FROM claims AS own JOIN (FROM claims WHERE rank_in_unit <= 4) AS other ON other.unit = own.unit
        AND other.claim <> own.claim
    JOIN sequences AS a ON a.seq_id = own.seq_id JOIN sequences AS b ON b.seq_id = other.seq_id
)
SELECT claim, other, hit.bitscore::INTEGER AS bitscore, hit.identity,
    (span(hit.query_start, hit.query_end) / length)::FLOAT AS coverage,
    (span(hit.target_start, hit.target_end) / other_length)::FLOAT AS other_coverage
FROM aligned WHERE hit.bitscore > 0;

CREATE TABLE work.neighbours AS
WITH pairs AS MATERIALIZED (
    SELECT own.claim, other.claim AS other, bitscore, identity, coverage, other_coverage, own.label,
        other.label AS other_label
    FROM nearest_units JOIN claims AS own USING (unit)
    JOIN (FROM claims WHERE rank_in_unit <= 4) AS other ON other.unit = other_unit
    UNION ALL
    SELECT fellow_claims.*, own.label, other.label
    FROM fellow_claims JOIN claims AS own USING (claim) JOIN claims AS other ON other.claim = fellow_claims.other
),
relations AS (
    SELECT own.label, other.label AS other_label,
        relation(own, other)::ENUM ('agrees', 'differs', 'conflicts', 'silent') AS relation
    FROM (SELECT DISTINCT label, other_label FROM pairs) AS pair
    JOIN labels AS own USING (label) JOIN labels AS other ON other.label = pair.other_label
)
SELECT * EXCLUDE (label) FROM pairs JOIN relations USING (label, other_label);
