-- One row per claim and other claim of its unit, with their similarity.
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
