-- One row per suspect, with a score from 0 to 1 for belonging with its rival rather than with its namesakes.
-- The score weighs the questions that a curator would ask.
CREATE TABLE work.misfit_scores AS
-- An error that spreads far enough becomes its name's home. Then the next largest island is what it differs from.
WITH runners_up AS (
    SELECT home AS island, max((species, island))[2] AS next_island, max(species) AS next_species
    FROM islands WHERE island <> home GROUP BY home
),
facts AS MATERIALIZED (
    SELECT suspects.*, witness, peers, closest_namesake,
        if(is_away OR witness IS NOT NULL, own.home, coalesce(next_island, own.home)) AS namesakes,
        1 - coalesce(witness.bitscore, 0) / bitscore AS lead,
        coalesce(witness.identity / witnessing.usual_identity, 0) AS namesake_fit,
        own_species + coalesce(peer_species, 0) AS group_species,
        CASE WHEN is_away THEN home.species
            WHEN witness IS NULL THEN greatest(next_species, own.species - group_species, 0)
                * greatest(ramp(identity, 0.5, 0.8), if(next_species > 0, ramp(fit, 0.6, 1), 0))
            ELSE greatest(home.species - group_species, 1) END AS home_species
    FROM suspects LEFT JOIN witnesses USING (claim) LEFT JOIN runners_up USING (island)
    JOIN islands AS own USING (island) JOIN islands AS home ON home.island = own.home
    LEFT JOIN island_claims AS witnessing ON witnessing.claim = witness.claim
),
closer AS (
    SELECT claim, len(list_distinct(flatten(list(ballots.species)))) AS closer_species
    FROM facts JOIN ballots USING (claim, function)
    WHERE ballots.bitscore > coalesce(witness.bitscore, 0) AND ballots.relation <> 'agrees'
    GROUP BY claim
),
-- A name that turns up among many other functions is the name of a class, such as "fatty acid desaturase".
catch_alls AS (
    SELECT name_id FROM facts WHERE lead >= 0.5 AND identity >= 0.5 GROUP BY name_id
    HAVING count(DISTINCT function) >= 4
),
-- Log odds. The weights are those of a logistic regression on planted errors, rounded.
weighed AS (
    SELECT *, name_id IN (FROM catch_alls) AS is_catch_all, -16.5
        -- Is the rival clearly closer than any witness, and by more than the spread among the namesakes?
        + 2.5 * least(lead, 0.6) - 1.2 * least(namesake_fit, 1.3)
        + if(is_away AND island NOT IN (FROM remote_islands), 1.5, 0)
        -- Would the claim be an ordinary member of the rival?
        + 2.5 * least(fit, 1.3) + 7.5 * identity + coverage
        -- Is the rival one function, known from several species?
        + 2 * unanimity + 2 * ln(least(closer_species + 2 * is_experimental::INTEGER, 8))
        -- Is the name established elsewhere? And are the peers few? Many are more likely a real subfamily.
        + 2.5 * ln(0.3 + least(greatest(home_species - is_distant(identity)::INTEGER, 0), 8))
        - 0.8 * ln(group_species) AS odds
    FROM facts JOIN closer USING (claim)
)
SELECT *,
    greatest(
        1 / (1 + exp(-odds)),
        -- A name that nobody else bears can be contradicted only by a very close rival.
        if(relation = 'conflicts' AND claims_activity AND group_species = 1,
            0.45 * ramp(identity, 0.6, 0.9) * ramp(closer_species, 0, 3) * unanimity, 0)
    )
    * (0.7 * ramp(lead, 0.05, 0.2) + 0.3 * ramp(lead, 0.2, 0.6))
    -- No weight of numbers makes up for a rival that is only a remote cousin.
    * ramp(fit + identity, 0.65, 1.35) * ramp(coverage, 0.4, 0.7) * ramp(unanimity, 0.25, 0.6)
    * if(closer_species = 1 AND NOT is_experimental, 0.6, 1)
    -- A name that merely differs may be a synonym, and without EC numbers so may any.
    * CASE WHEN relation <> 'conflicts'
            THEN if(claims_activity AND NOT is_sister_subunit, 0.35, 0.7) * ramp(lead, 0.6, 0.9)
        WHEN ecs = [] THEN (0.5 + 0.3 * ramp(closer_species, 2, 6)) * ramp(lead, 0.15, 0.5)
            * if(shares_a_term, 0.75, 1) * if(is_catch_all, 0.7, 1)
        ELSE 1 END AS score
FROM weighed;
