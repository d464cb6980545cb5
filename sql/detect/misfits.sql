-- One row per claim that belongs with its rival rather than with its namesakes, and how sure that is.
-- Namesakes that sit among the same rivals are peers, not witnesses: they may have copied one error.
CREATE OR REPLACE TEMP TABLE suspects AS
SELECT rivals.*, node, own_species, voters.is_activity AS claims_activity, island, voters.name_id, island <> home AS is_away
FROM rivals JOIN island_claims USING (claim) JOIN islands USING (island)
JOIN voters USING (claim) ANTI JOIN shortfalls USING (claim)
WHERE voters.quality <> 'broad';

CREATE OR REPLACE TEMP TABLE witnesses AS
WITH support AS (
    SELECT claim, b AS supporter, hit.bitscore, percent_identity FROM suspects JOIN namesake_hits AS hit ON a = node
    UNION ALL
    SELECT claim, a, hit.bitscore, percent_identity FROM suspects JOIN namesake_hits AS hit ON b = node
    UNION ALL
    SELECT claim, other, bitscore, (100 * identity)::INTEGER FROM ballots WHERE relation = 'agrees'
),
supporters AS (SELECT claim, supporter, max(bitscore) AS bitscore, max(percent_identity) AS percent_identity FROM support GROUP BY ALL),
-- A peer is as close as the rival is, or is itself no closer to any namesake than to that rival.
sorted AS (
    SELECT own.claim, supporter, supporters.bitscore, percent_identity, peer.own_species AS peer_species,
        coalesce(peer.function = own.function
            AND (own.is_away OR supporters.bitscore >= 0.9 * own.bitscore 
                OR best_support <= 1.1 * peer.bitscore AND peer.own_species <= own.own_species + 1), false) AS is_peer
    FROM suspects AS own JOIN supporters USING (claim)
    LEFT JOIN suspects AS peer ON peer.claim = supporter
    LEFT JOIN (SELECT claim AS supporter, max(bitscore) AS best_support FROM supporters GROUP BY claim) USING (supporter)
)
SELECT claim, list(supporter) FILTER (is_peer) AS peers, sum(peer_species) FILTER (is_peer) AS peer_species,
    max({bitscore: bitscore, identity: percent_identity / 100, claim: supporter}) FILTER (NOT is_peer) AS witness
FROM sorted GROUP BY claim;

CREATE OR REPLACE TEMP TABLE misfit_scores AS
-- An error that spreads far enough becomes its name's home. Then the next largest island is what it differs from.
WITH elsewhere AS (
    SELECT home AS island, max((species, island))[2] AS next_island, max(species) AS species FROM islands WHERE island <> home GROUP BY home
),
facts AS (
    SELECT suspects.*, if(is_away OR witness IS NOT NULL, own.home, next_island) AS namesakes, witness, coalesce(peers, []) AS peers, 1 - coalesce(witness.bitscore, 0) / bitscore AS lead,
        witness.identity / witnessing.usual_identity AS namesake_fit,
        own_species + coalesce(peer_species, 0) AS group_species,
        CASE WHEN is_away THEN home.species WHEN witness IS NULL THEN coalesce(elsewhere.species, 0) * ramp(identity, 0.5, 0.8) ELSE greatest(home.species - group_species, 1) END AS home_species
    FROM suspects LEFT JOIN witnesses USING (claim) LEFT JOIN elsewhere USING (island)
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
    -- The rival is clearly closer than any witness, and not just by the spread among the namesakes.
    ramp(lead, 0.1, 0.5) * (1 - 0.6 * coalesce(ramp(namesake_fit, 0.8, 1.2), 0) * (witness IS NOT NULL)::INTEGER)
    -- The claim would be an ordinary member of the rival, which is one function of several species.
    * (0.6 * ramp(fit, 0.5, 1.05) + 0.4 * ramp(identity, 0.25, 0.6)) * ramp(coverage, 0.4, 0.8)
    * ramp(unanimity, 0.3, 0.9) * ramp(closer_species + 2 * is_experimental::INTEGER, -0.3, 3)
    -- The name is established elsewhere. If it is not, only a very close rival can contradict it.
    * greatest(ramp(home_species - (identity < 0.4)::INTEGER, 0.3, 3.3), 0.45 * ramp(identity, 0.6, 0.9) * (relation = 'conflicts' AND claims_activity AND group_species = 1)::INTEGER)
    -- The more peers, the likelier a real subfamily.
    * (1 - 0.5 * ramp((group_species - 1) / greatest(home_species, 1), 0, 2)) * if(is_away, 1, 1 - 0.4 * ramp(group_species, 1, 4))
    -- A remote relative of its namesakes, and no close one of the rival, is just remote.
    * if(identity < 0.4 AND island IN (FROM remote_islands), 0.5, 1)
    -- A name that merely differs may be a synonym.
    * if(relation = 'conflicts', 1, 0.6 * ramp(lead, 0.6, 0.9)) AS score
FROM facts JOIN closer USING (claim);

-- An error makes its innocent neighbours look wrong too. Of two that accuse each other, the stronger case stands.
CREATE OR REPLACE TEMP TABLE misfits AS
WITH accused AS (
    SELECT own.* FROM misfit_scores AS own LEFT JOIN misfit_scores AS rival ON rival.claim = own.other
    WHERE own.score >= 0.25 AND own.score >= coalesce(rival.score, 0)
)
SELECT * FROM misfit_scores
WHERE claim IN (SELECT claim FROM accused) OR (lead = 1 OR score >= 0.12) AND claim IN (SELECT unnest(peers) FROM accused);
