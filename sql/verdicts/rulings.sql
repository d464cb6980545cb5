-- One row per claim that has a relative: the panel that decides it, and the verdict.
-- Experiments decide where they are close and know the name. Automatic names are heard only where
-- nothing trusted is close.
CREATE TABLE work.rulings AS
WITH heard AS (
    SELECT evidence.*, chances.* EXCLUDE (claim, panel),
        coalesce(nearest.identity >= $decisive AND nearest.coverage >= $half, false) AS is_decisive,
        max(doubt) FILTER (panel = 'trusted') OVER of_claim AS trusted_doubt,
        max(rival_chance) FILTER (panel = 'trusted') OVER of_claim AS trusted_rival_chance,
        bool_or(is_decisive) FILTER (panel = 'trusted') OVER of_claim AS has_close_trusted
    FROM evidence JOIN chances USING (claim, panel)
    WINDOW of_claim AS (PARTITION BY claim)
),
deciding AS (
    SELECT * EXCLUDE (is_decisive, trusted_doubt, trusted_rival_chance, has_close_trusted) FROM heard
    WHERE CASE WHEN panel = 'experimental' THEN is_decisive AND own IS NOT NULL
        WHEN panel = 'trusted' THEN true
        WHEN has_close_trusted THEN false
        -- They can convict a name that is plainly at home elsewhere, but not acquit one.
        WHEN is_judged THEN trusted_doubt IS NULL
            OR doubt > greatest(trusted_doubt, $listed) AND (is_outcast OR own.unrelated_share >= $half)
        -- One automatic name is no consensus, and one that was copied from a remote trusted entry
        -- must spread no further.
        ELSE coalesce(trusted_rival_chance, 0) < $nameable
            AND (len(rival.members) > 1 OR rival.best.other IN (SELECT claim FROM claims WHERE in_reference))
            AND coalesce(rival.best.other, 0) NOT IN (SELECT claim FROM evidence WHERE panel = 'trusted') END
    QUALIFY row_number() OVER (PARTITION BY claim ORDER BY panel = 'trusted', panel DESC) = 1
)
SELECT deciding.*, CASE
    WHEN is_copy THEN 'supported'
    WHEN NOT is_judged THEN if(rival_chance >= $nameable AND NOT is_multifunctional, 'nameable', 'unknown')
    WHEN own.best.bitscore > 0 AND unit IN (SELECT unit FROM composites WHERE alike = 0) THEN 'unknown'  -- a fusion
    WHEN is_outcast THEN 'conflicts'
    WHEN doubt >= if(is_trusted, $listed_curated, $listed_conflict) AND rival.support >= coalesce(own.support, 0)
        AND (rival_chance >= $likely OR own.unrelated_share >= $half AND rival.best.identity >= $distant)
        AND (panel <> 'automatic' OR dissenters > 1 AND bearers >= $established) THEN 'conflicts'
    WHEN doubt >= $listed THEN if(panel = 'automatic', 'unknown', 'unsupported')
    WHEN own.best.bitscore >= $contention * nearest.bitscore AND favours_name THEN 'supported'
    ELSE 'unknown' END AS verdict
FROM deciding JOIN claims USING (claim) LEFT JOIN bearers USING (label, panel);
