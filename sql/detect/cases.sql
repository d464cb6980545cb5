-- One row per claim that needs a better name, with its case: the claims that should all get the same one.
-- A few related entries, far from their namesakes, share one error even if their neighbours differ on the right name.
CREATE TABLE work.cases AS
SELECT misfits.claim,
    min(misfits.claim) OVER (PARTITION BY island, if(is_away AND island_species <= 3, '', function || family))
        AS case_id,
    NULL::INTEGER AS stray_island
FROM misfits JOIN claims AS rival ON rival.claim = other JOIN sequence_families USING (seq_id)
UNION ALL
SELECT claim, min(claim) OVER (PARTITION BY island), island FROM island_claims ANTI JOIN misfits USING (claim)
WHERE island IN (SELECT island FROM forms WHERE kind = 'misannotation') AND claim NOT IN (SELECT claim FROM outliers)
UNION ALL
SELECT claim, claim, NULL FROM outliers;
