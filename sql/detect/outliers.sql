-- One row per claim whose name is poorer than its rival's, with a score from 0 to 1.
-- Only these claims, and the misannotated ones, are worth finding a name for.
CREATE TABLE work.outliers AS
WITH poorly_named AS (
    SELECT rivals.*, labels.quality AS own_quality, labels.quality = 'vague' OR admits_ignorance AS is_blank,
        rivals.species + 2 * rivals.is_experimental::INTEGER AS backing
    FROM rivals JOIN claims USING (claim) JOIN labels USING (label)
    WHERE rivals.quality = 'specific' AND NOT is_multifunctional
        AND claim NOT IN (SELECT claim FROM misfits UNION ALL SELECT claim FROM shortfalls)
        AND (labels.quality = 'vague' OR labels.ecs = [] AND CASE labels.quality
            WHEN 'broad' THEN true
            WHEN 'symbol' THEN uses <= 2 AND labels.terms = []
            -- No list holds every phenotype. A lone name without an activity, among enzymes, is probably one.
            ELSE uses = 1 AND rivals.is_activity AND relation = 'conflicts' AND NOT labels.is_activity END)
),
scored AS (
    SELECT claim, own_quality, is_blank, backing < 2 AS has_lone_rival,
        (0.5 * ramp(fit, 0.5, 1.05) + 0.5 * ramp(identity, 0.25, 0.7)) * ramp(least(coverage, other_coverage), 0.4, 0.8)
        * ramp(unanimity, 0.4, 0.9) * greatest(ramp(backing, -0.3, 3.5), 0.8 * ramp(identity, 0.4, 0.9))
        -- A name that says something deserves a closer relative to overrule it.
        * CASE WHEN own_quality = 'vague' THEN 1 WHEN is_blank THEN 0.85 * ramp(identity, 0.35, 0.55)
            ELSE 0.7 * ramp(identity, 0.45, 0.75) END AS score
    FROM poorly_named
    -- One species is enough only to fill in a blank, with an enzyme's name or a close relative's.
    WHERE backing >= 2 OR is_blank AND (identity >= 0.5 OR own_quality = 'vague' AND is_activity)
)
FROM scored WHERE score >= if(is_blank, 0.08, 0.2);
