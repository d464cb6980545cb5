-- One row per claim and panel: the share of such names that are wrong, before its own evidence is heard.
-- It is estimated from the input's clear cases: enzymes with a close relative, where EC numbers rule out synonyms.
CREATE MACRO work.novelty(is_trusted) AS if(is_trusted, $curated_novelty, $automatic_novelty);

CREATE TABLE work.error_rates AS
WITH heard AS MATERIALIZED (
    SELECT claim, panel, claims.key, family, is_trusted, own_odds, rival_odds, own IS NOT NULL AND ecs <> []
        AND greatest(if(own.best.bitscore > 0, own.best.identity, 0), rival.best.identity) >= $clear AS is_clear
    FROM scores JOIN evidence USING (claim, panel) JOIN claims USING (claim) JOIN labels USING (label)
    WHERE is_named AND NOT is_copy  -- a copy of the reference's entry gets no rate, and so no doubt
),
by_input AS (
    SELECT panel, is_trusted, error_rate(list(own_odds) FILTER (is_clear), list(rival_odds) FILTER (is_clear),
        if(is_trusted, $curated_error_rate, $automatic_error_rate), $prior_cases, novelty(is_trusted)) AS input_rate
    FROM heard GROUP BY panel, is_trusted
),
-- A pipeline makes one mistake many times, so a name's bearers in one family get a rate of their own.
-- Their evidence is alike, so it never has all the say.
by_name AS (
    SELECT panel, key, family, is_trusted, error_rate(list(own_odds), list(rival_odds), input_rate,
        $name_prior_cases + $prior_per_bearer * count(*), novelty(is_trusted)) AS name_rate
    FROM heard JOIN by_input USING (panel, is_trusted) JOIN (SELECT claim FROM judged) USING (claim)
    WHERE NOT is_trusted AND panel <> 'automatic'
    GROUP BY panel, key, family, is_trusted, input_rate HAVING count(*) >= $established
)
SELECT claim, panel, greatest(coalesce(name_rate, input_rate), $least_error_rate) AS error_rate
FROM heard JOIN by_input USING (panel, is_trusted) LEFT JOIN by_name USING (panel, key, family, is_trusted);
