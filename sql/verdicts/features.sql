-- One row per claim and panel: the evidence as numbers. protclust/detect/weights.json says what each means.
-- A feature is 0 or NULL where it does not apply, and levels off where more of it would say nothing new.
CREATE MACRO work.lead_of(bitscore, other_bitscore) AS
    clamp(ln(nullif(bitscore, 0) / greatest(other_bitscore, $noise_bits)), -1, 1);

CREATE MACRO work.breakage(broken, conserved) AS greatest(0, ln((broken + 1) / (conserved + 1) / $usual_breakage));

CREATE TABLE work.features AS
WITH measured AS (
    SELECT evidence.*, length, is_trusted, label.quality = 'specific' AS is_named, label.is_activity, label.ecs,
        other.ecs AS rival_ecs, label.key = other.key OR label.activity = other.activity AS is_sibling,
        residues, bearers, if(own.best.bitscore > 0, own.best, NULL) AS namesake, len(own.members) AS namesakes,
        -- Namesakes that are trusted no more than the entry may share its error.
        if(is_trusted OR panel = 'automatic', clamp(rival.best.bitscore / nullif(own.best.bitscore, 0), 0, 1), 0)
            AS rivalry
    FROM evidence JOIN claims USING (claim) JOIN labels AS label USING (label) LEFT JOIN bearers USING (label, panel)
    LEFT JOIN labels AS other ON other.label = rival.best.other_label LEFT JOIN residue_evidence USING (claim, panel)
)
SELECT claim, panel, is_named, rival IS NOT NULL AS has_rival,
    1 AS own_base,
    (own.best.bitscore = 0)::INTEGER * ln(1 + least(bearers, $namesakes_sampled)) AS own_unrelated,
    own IS NULL AND NOT is_activity AS own_unheard,
    own IS NULL AND is_activity AND is_trusted AS own_unique,
    clamp(namesake.identity, 0, $close) - $distant AS own_identity,
    clamp(lead_of(namesake.bitscore, greatest(rival.best.bitscore, third_bitscore)), 0, 1) AS own_ahead,
    ln(1 + crowd) AS own_crowd,
    (namesake.other IN (SELECT claim FROM strays))::INTEGER * own.unrelated_share * rivalry AS own_copied,
    (namesakes < $depth AND ecs[1][1] <> rival_ecs[1][1])::INTEGER * rivalry
        * ln(clamp(bearers, namesakes + 1, 2 * $namesakes_sampled) / (namesakes + 1)) AS own_exiled,
    (namesakes > 0 AND NOT is_trusted)::INTEGER * breakage(residues.namesake_broken, residues.namesake_conserved)
        AS own_broken,
    greatest(residues.namesake_identity - namesake.identity, 0) AS own_outside,
    (residues.like_namesakes - residues.like_rivals) / (residues.telling + 1) AS own_telling,
    rival.best.bitscore > own.best.bitscore AND [] IN (ecs, rival_ecs) AND panel <> 'automatic' AS own_unnumbered,
    rival.best.bitscore > own.best.bitscore AND rival.best.relation = 'narrows' AS own_wider,
    rival.best.bitscore > coalesce(own.best.bitscore, 0) AND rival.best.relation = 'differs' AS own_synonym,
    is_sibling::INTEGER * ramp(namesake.bitscore / rival.best.bitscore, $contention, 1) AS own_sibling,
    1 AS rival_base,
    NOT is_named AS rival_unopposed,
    least(rival.best.identity, $close) - $distant AS rival_identity,
    ln(least(rival.best.bitscore / length, $bits_per_residue)) AS rival_density,
    least(rival.best.coverage, rival.best.relative_coverage) - 1 AS rival_coverage,
    lead_of(rival.best.bitscore, greatest(own.best.bitscore, third_bitscore)) AS rival_lead,
    ln(greatest(rival.share, $least_share)) AS rival_share,
    ln(1 + crowd) AS rival_crowd,
    ln(clamp(len(rival.members), 1, $depth)) AS rival_sources,
    breakage(residues.rival_broken, residues.rival_conserved) AS rival_broken
FROM measured;
