-- One row per claim and neighbouring claim, with their similarity and how their labels relate.
-- Namesakes and others have separate quotas, so that a crowd of either cannot hide the nearest of the other.

-- One integer holds a whole hit, best first, because keeping the largest few integers is far quicker than sorting rows.
CREATE OR REPLACE TEMP MACRO packed_hit(bitscore, other, identity, coverage, other_coverage) AS
    (least(bitscore, 32767)::BIGINT << 48) + (other::BIGINT << 21)
    + ((100 * identity)::BIGINT << 14) + ((100 * coverage)::BIGINT << 7) + (100 * other_coverage)::BIGINT;

CREATE OR REPLACE TEMP TABLE nearest_units AS
WITH directed AS (
    SELECT unnest([query_id, target_id]) AS unit, query.main_name = target.main_name AS is_namesake,
        unnest([
            packed_hit(bitscore, target_id, identity, span(query_start, query_end) / query.length, span(target_start, target_end) / target.length),
            packed_hit(bitscore, query_id, identity, span(target_start, target_end) / target.length, span(query_start, query_end) / query.length)
        ]) AS hit
    FROM unit_hits JOIN unit_facts AS query ON query.unit = query_id JOIN unit_facts AS target ON target.unit = target_id
)
SELECT unit, ((hit >> 21) % (1 << 27))::INTEGER AS other_unit, (hit >> 48)::INTEGER AS bitscore,
    (hit >> 14 & 127)::FLOAT / 100 AS identity, (hit >> 7 & 127)::FLOAT / 100 AS coverage, (hit & 127)::FLOAT / 100 AS other_coverage
FROM (SELECT unit, unnest(max(hit, 8)) AS hit FROM directed GROUP BY unit, is_namesake);

-- The search never compared the members of one unit. A unit's four leading claims do its voting.
CREATE OR REPLACE TEMP TABLE fellow_claims AS
WITH aligned AS MATERIALIZED (
    SELECT own.claim, other.claim AS other, own.length, other.length AS other_length, align(a.sequence, b.sequence) AS hit
    FROM claims AS own JOIN (FROM claims WHERE rank_in_unit <= 4) AS other ON other.unit = own.unit AND other.claim <> own.claim
    JOIN sequences AS a ON a.seq_id = own.seq_id JOIN sequences AS b ON b.seq_id = other.seq_id
)
SELECT claim, other, hit.bitscore::INTEGER AS bitscore, hit.identity, (span(hit.query_start, hit.query_end) / length)::FLOAT AS coverage,
    (span(hit.target_start, hit.target_end) / other_length)::FLOAT AS other_coverage
FROM aligned WHERE hit.bitscore > 0;

CREATE OR REPLACE TEMP TABLE neighbours AS
WITH pairs AS MATERIALIZED (
    SELECT own.claim, other.claim AS other, bitscore, identity, coverage, other_coverage, own.label, other.label AS other_label
    FROM nearest_units JOIN claims AS own USING (unit) JOIN (FROM claims WHERE rank_in_unit <= 4) AS other ON other.unit = other_unit
    UNION ALL
    SELECT fellow_claims.*, own.label, other.label
    FROM fellow_claims JOIN claims AS own USING (claim) JOIN claims AS other ON other.claim = fellow_claims.other
),
relations AS (
    SELECT own.label, other.label AS other_label, relation(own, other)::ENUM ('agrees', 'differs', 'conflicts', 'silent') AS relation
    FROM (SELECT DISTINCT label, other_label FROM pairs) AS pair
    JOIN labels AS own USING (label) JOIN labels AS other ON other.label = pair.other_label
)
SELECT * EXCLUDE (label) FROM pairs JOIN relations USING (label, other_label);
