-- One row per claim and neighbouring claim, with their similarity and how their labels relate.
-- Every vote and every comparison of lengths starts here, so no later step reads more than a few hits for each claim.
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
