-- One row per claim whose name is poorer than its rival's, with a score from 0 to 1.
-- Only these claims, and the misannotated ones, are worth finding a name for.
CREATE TABLE work.outliers AS
WITH scored AS (
    SELECT claim, labels.quality AS own_quality, rivals.species < 2 AND NOT rivals.is_experimental AS has_lone_rival,
        (0.5 * ramp(fit, 0.5, 1.05) + 0.5 * ramp(identity, 0.25, 0.7)) * ramp(least(coverage, other_coverage), 0.4, 0.8)
        * ramp(unanimity, 0.4, 0.9) * ramp(rivals.species + 2 * rivals.is_experimental::INTEGER, -0.3, 3.5)
        -- A name that says something deserves a closer relative to overrule it.
        * if(labels.quality = 'vague', 1, 0.7 * ramp(identity, 0.45, 0.75)) AS score
    FROM rivals JOIN claims USING (claim) JOIN labels USING (label)
    WHERE rivals.quality = 'specific'
        AND claim NOT IN (SELECT claim FROM misfits UNION ALL SELECT claim FROM shortfalls)
        -- One species is enough only to fill in a blank name, with an enzyme's or a close relative's.
        AND (rivals.species >= 2 OR rivals.is_experimental
            OR labels.quality = 'vague' AND (rivals.is_activity OR identity >= 0.6))
        AND (labels.quality = 'vague' OR labels.ecs = [] AND CASE labels.quality
            WHEN 'broad' THEN true
            WHEN 'symbol' THEN uses <= 2 AND labels.terms = []
            -- No list holds every phenotype. A lone name without an activity, among enzymes, is probably one.
            ELSE uses = 1 AND rivals.is_activity AND relation = 'conflicts' AND NOT labels.is_activity END)
)
FROM scored WHERE score >= if(own_quality = 'vague', 0.08, 0.2);
