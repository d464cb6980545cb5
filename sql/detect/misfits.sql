-- One row per claim that belongs with its rival rather than with its namesakes, and how sure that is.
-- Namesakes that sit among the same rivals are peers, not witnesses: they may have copied one error.
CREATE OR REPLACE TEMP TABLE suspects AS
SELECT rivals.*, node, island, name_id, island <> home AS is_away
FROM rivals JOIN island_claims USING (claim) JOIN islands USING (island)
SEMI JOIN (FROM voters WHERE quality <> 'broad' OR ecs <> []) USING (claim)
ANTI JOIN shortfalls USING (claim);

CREATE OR REPLACE TEMP TABLE witnesses AS
WITH supporters AS (
    SELECT claim, b AS supporter, hit.bitscore, percent_identity FROM suspects JOIN namesake_hits AS hit ON a = node
    UNION ALL
    SELECT claim, a, hit.bitscore, percent_identity FROM suspects JOIN namesake_hits AS hit ON b = node
    UNION ALL
    SELECT claim, other, bitscore, (100 * identity)::INTEGER FROM ballots WHERE relation = 'agrees'
),
sorted AS (
    SELECT own.claim, supporter, supporters.bitscore, percent_identity,
        coalesce(peer.function = own.function AND (own.is_away OR supporters.bitscore >= 0.6 * own.bitscore), false) AS is_peer
    FROM suspects AS own JOIN supporters USING (claim) LEFT JOIN suspects AS peer ON peer.claim = supporter
)
SELECT claim, list(DISTINCT supporter) FILTER (is_peer) AS peers,
    max({bitscore: bitscore, identity: percent_identity / 100, claim: supporter}) FILTER (NOT is_peer) AS witness
FROM sorted GROUP BY claim;

CREATE OR REPLACE TEMP TABLE misfit_scores AS
WITH facts AS (
    SELECT suspects.*, witness, coalesce(peers, []) AS peers, 1 - coalesce(witness.bitscore, 0) / bitscore AS lead,
        witness.identity / witnessing.usual_identity AS namesake_fit,
        home.species - if(is_away, 0, 1 + coalesce(len(peers), 0)) AS home_species
    FROM suspects LEFT JOIN witnesses USING (claim)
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
    * ramp(unanimity, 0.3, 0.9) * ramp(closer_species + 2 * is_experimental::INTEGER, 0.3, 3.3)
    -- The name is established elsewhere. If it is not, only a very close rival can contradict it.
    * greatest(ramp(home_species, 0.5, 3.5), 0.45 * ramp(identity, 0.6, 0.9) * (relation = 'conflicts' AND peers = [])::INTEGER)
    -- The more peers, the likelier a real subfamily.
    * (1 - 0.5 * ramp(len(peers) / greatest(home_species, 1), 0, 2)) * if(is_away, 1, 1 - 0.4 * ramp(len(peers), 0, 3))
    -- A name that merely differs may be a synonym.
    * if(relation = 'conflicts', 1, 0.6 * ramp(lead, 0.6, 0.9)) AS score
FROM facts JOIN closer USING (claim);

-- An error makes its innocent neighbours look wrong too. Of two that accuse each other, the stronger case stands.
CREATE OR REPLACE TEMP TABLE misfits AS
WITH accused AS (
    SELECT own.* FROM misfit_scores AS own LEFT JOIN misfit_scores AS rival ON rival.claim = own.other
    WHERE own.score >= 0.33 AND own.score >= coalesce(rival.score, 0)
)
SELECT * FROM misfit_scores
WHERE claim IN (SELECT claim FROM accused) OR lead >= 0.3 AND claim IN (SELECT unnest(peers) FROM accused);
