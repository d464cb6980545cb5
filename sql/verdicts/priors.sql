-- One row per claim and panel: the odds that its name is wrong, before the alignments are weighed.
-- They start from the input's error rate. How the name was made raises or lowers them, by chosen factors.
CREATE TABLE work.priors AS
SELECT claim, panel, error_rate, error_rate / (1 - error_rate)
    -- Inferred names cannot outvote an experiment, unless its name is at home in another family.
    * CASE WHEN trust = 'experimental'
            THEN if(panel = 'experimental' OR own.unrelated_share >= $half, $experimental_odds, 0)
        WHEN trust = 'predicted' THEN $predicted_odds
        WHEN is_trusted AND is_hedged THEN $hedged_odds ELSE 1 END
    * if(is_trusted AND existence = 1, $seen_odds, 1)
    * if(claim IN (SELECT claim FROM deliberate_names), $deliberate_odds, 1)
    -- A bare symbol, as in "Protein GrpE", claims no more than kinship.
    * if(NOT is_activity AND own.best.bitscore > 0 AND crowd = 0, if(is_descriptive, $unrivalled_odds, 0), 1)
        AS prior_odds
FROM error_rates JOIN evidence USING (claim, panel) JOIN claims USING (claim) JOIN labels USING (label);
