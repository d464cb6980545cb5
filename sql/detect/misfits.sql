-- One row per claim that stands accused of bearing another protein's name.
-- An error makes its innocent neighbours look wrong too, so a suspect is cleared if its accuser looks worse.
CREATE TABLE work.misfits AS
WITH charged AS MATERIALIZED (
    SELECT claim, other, function, own_function, peers, lead, closest_namesake, score,
        tempered(score, is_tested) AS charge
    FROM misfit_scores WHERE score >= 0.25
),
accused AS MATERIALIZED (
    SELECT own.claim, own.peers, rival.function = own.own_function AND rival.other = own.claim AS is_mutual,
        is_mutual AND rival.charge >= 0.9 * own.charge AS is_disputed
    FROM charged AS own LEFT JOIN charged AS rival ON rival.claim = own.other
    WHERE CASE
        WHEN rival.claim IS NULL OR rival.function <> own.own_function AND own.score >= 0.5 THEN true
        -- Where both have related namesakes, the one that is closer to its own is right.
        WHEN is_mutual AND greatest(own.lead, rival.lead) < 1 AND least(own.charge, rival.charge) >= 0.25
            AND abs(ln(own.closest_namesake / rival.closest_namesake)) > 0.2
            THEN own.closest_namesake < rival.closest_namesake
        ELSE own.charge >= rival.charge END
)
SELECT misfit_scores.*, coalesce(is_disputed, false) AS is_disputed
FROM misfit_scores LEFT JOIN accused USING (claim)
WHERE accused.claim IS NOT NULL OR (lead = 1 OR score >= 0.12) AND claim IN (SELECT unnest(peers) FROM accused);

CREATE VIEW work.misfit_entries AS SELECT unnest(accessions) FROM misfits JOIN claims USING (claim);
