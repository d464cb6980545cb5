-- One row per claim, panel and witness that a search found near it.
-- `is_exact` is false where the alignment is that of their units, and not of their own sequences.
CREATE TABLE work.candidates AS
WITH unit_panels AS (SELECT DISTINCT unit, panel FROM witnesses),
both_ways AS NOT MATERIALIZED (
    SELECT hits.*, panel
    FROM (
        SELECT query_id AS unit, target_id AS other_unit, bitscore, identity, query_start, query_end, target_start,
            target_end
        FROM unit_hits
        UNION ALL
        SELECT target_id, query_id, bitscore, identity, target_start, target_end, query_start, query_end FROM unit_hits
    ) AS hits
    JOIN unit_panels ON unit_panels.unit = other_unit
),
-- Keeping the best scores alone takes a tenth of the memory of keeping the best rows.
cutoffs AS (SELECT unit, panel, list_min(max(bitscore, $hits_kept)) AS cutoff FROM both_ways GROUP BY unit, panel),
nearest_units AS (SELECT both_ways.* FROM both_ways JOIN cutoffs USING (unit, panel) WHERE bitscore >= cutoff),
found AS (
    SELECT own.claim, own.panel, other.claim AS other, bitscore, identity, query_start, query_end, target_start,
        target_end, own.seq_id = own.unit AND other.seq_id = other.unit AS is_exact
    FROM hearings AS own JOIN nearest_units USING (unit, panel)
    JOIN witnesses AS other ON other.unit = other_unit AND other.panel = own.panel
    -- The second search has found an automatic entry's trusted relatives, however many others lie closer.
    WHERE own.is_trusted OR own.panel = 'automatic'
    UNION ALL
    SELECT own.claim, own.panel, other.claim, bitscore, identity, query_start, query_end, target_start, target_end, true
    FROM hearings AS own JOIN trusted_hits USING (seq_id)
    JOIN witnesses AS other ON other.seq_id = other_id AND other.panel = own.panel
    WHERE other_id < 0 OR NOT own.is_trusted AND own.panel <> 'automatic' AND other.unit <> own.unit
    UNION ALL
    SELECT own.claim, own.panel, other.claim, $bits_per_residue * length, $unit_identity, 1, length, 1, length, false
    FROM hearings AS own JOIN witnesses AS other USING (unit, panel)
        JOIN (SELECT claim, length, fellow FROM claims) AS claims ON claims.claim = own.claim
    WHERE other.claim <> own.claim OR fellow IS NOT NULL
)
SELECT found.*, own.label, other.label AS other_label
FROM found JOIN claims AS own USING (claim) JOIN claims AS other ON other.claim = found.other
WHERE is_related(bitscore, own.length, other.length) OR NOT is_exact;
