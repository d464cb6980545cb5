-- One row per claim that belongs with its rival rather than with its namesakes, with a score from 0 to 1.
-- Each factor of the score is one question that a curator would ask, and a clear no to any of them ends the case.
CREATE OR REPLACE TEMP TABLE misfit_scores AS
-- An error that spreads far enough becomes its name's home. Then the next largest island is what it differs from.
WITH runners_up AS (
    SELECT home AS island, max((species, island))[2] AS next_island, max(species) AS next_species
    FROM islands WHERE island <> home GROUP BY home
),
facts AS MATERIALIZED (
    SELECT suspects.*, witness, peers, if(is_away OR witness IS NOT NULL, own.home, next_island) AS namesakes,
        1 - coalesce(witness.bitscore, 0) / bitscore AS lead,
        coalesce(witness.identity / witnessing.usual_identity, 0) AS namesake_fit,
        own_species + coalesce(peer_species, 0) AS group_species,
        CASE WHEN is_away THEN home.species
            WHEN witness IS NULL THEN coalesce(next_species, 0) * ramp(identity, 0.5, 0.8)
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
)
SELECT *,
    -- Is the rival clearly closer than any witness, and by more than the spread among the namesakes?
    ramp(lead, 0.1, 0.5) * (1 - 0.6 * ramp(namesake_fit, 0.8, 1.2))
    -- Would the claim be an ordinary member of the rival?
    * (0.6 * ramp(fit, 0.5, 1.05) + 0.4 * ramp(identity, 0.25, 0.6)) * ramp(coverage, 0.4, 0.8)
    * if(identity < 0.4 AND island IN (FROM remote_islands), 0.5, 1)
    -- Is the rival one function, known from several species?
    * ramp(unanimity, 0.3, 0.9) * ramp(closer_species + 2 * is_experimental::INTEGER, -0.3, 3)
    -- Is the name established elsewhere? If not, only a very close rival can contradict it.
    * greatest(
        ramp(home_species - (identity < 0.4)::INTEGER, 0.3, 3.3),
        if(relation = 'conflicts' AND claims_activity AND group_species = 1, 0.45 * ramp(identity, 0.6, 0.9), 0)
    )
    -- Are the peers few? Many are more likely a real subfamily.
    * (1 - 0.5 * ramp((group_species - 1) / greatest(home_species, 1), 0, 2))
    * if(is_away, 1, 1 - 0.4 * ramp(group_species, 1, 4))
    -- Do the names conflict? One that merely differs may be a synonym, and without EC numbers so may any.
    * CASE WHEN relation <> 'conflicts'
        THEN if(claims_activity AND NOT is_sister_subunit, 0.4, 0.7) * ramp(lead, 0.6, 0.9)
        WHEN ecs = [] THEN 0.6 + 0.3 * ramp(closer_species, 2, 6)
        ELSE 1 END AS score
FROM facts JOIN closer USING (claim);

-- An error makes its innocent neighbours look wrong too. Of two that accuse each other, the stronger case stands.
CREATE OR REPLACE TEMP TABLE misfits AS
WITH accused AS (
    SELECT own.claim, own.peers FROM misfit_scores AS own LEFT JOIN misfit_scores AS rival ON rival.claim = own.other
    WHERE own.score >= 0.25
        AND tempered(own.score, own.is_tested) >= coalesce(tempered(rival.score, rival.is_tested), 0)
)
FROM misfit_scores
WHERE claim IN (SELECT claim FROM accused)
    OR (lead = 1 OR score >= 0.12) AND claim IN (SELECT unnest(peers) FROM accused);

CREATE OR REPLACE TEMP VIEW misfit_entries AS SELECT unnest(accessions) FROM misfits JOIN claims USING (claim);
