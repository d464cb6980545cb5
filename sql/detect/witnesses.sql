-- One row per claim that has a rival, with the closest namesake that can vouch for it, and its peers.
-- Namesakes that sit among the same rivals are peers, not witnesses: they may have copied one error.
CREATE TABLE work.suspects AS
SELECT rivals.*, node, island, island <> home AS is_away, islands.species AS island_species,
    voters.name_id, voters.function AS own_function, species_count AS own_species,
    voters.is_experimental AS is_tested, own.is_activity AS claims_activity,
    coalesce(own.stem_key = rival.stem_key, false) AS is_sister_subunit,
    list_has_any(own.terms, rival.terms) AS shares_a_term
FROM rivals JOIN island_claims USING (claim) JOIN islands USING (island)
JOIN voters USING (claim) JOIN labels AS own USING (label) JOIN labels AS rival ON rival.label = other_label
LEFT JOIN shortfalls USING (claim)
-- A piece of a protein scores erratically. Only one that is unrelated to its namesakes can be judged.
WHERE own.quality IN ('specific', 'symbol')
    AND (standard IS NULL OR standard = 0 AND is_away AND island NOT IN (FROM remote_islands));

CREATE TABLE work.witnesses AS
WITH support AS (
    SELECT claim, b AS supporter, hit.bitscore, percent_identity FROM suspects JOIN namesake_hits AS hit ON a = node
    UNION ALL
    SELECT claim, a, hit.bitscore, percent_identity FROM suspects JOIN namesake_hits AS hit ON b = node
    UNION ALL
    SELECT claim, other, bitscore, (100 * identity)::INTEGER FROM ballots WHERE relation = 'agrees'
),
supporters AS (
    SELECT claim, supporter, max(bitscore) AS bitscore, max(percent_identity) / 100 AS identity FROM support
    GROUP BY ALL
),
best AS (SELECT claim AS supporter, max(bitscore) AS best_support FROM supporters GROUP BY claim),
-- A peer is as close as the rival is, or is itself no closer to any namesake than to that rival.
sorted AS (
    SELECT supporters.*, peer.own_species, coalesce(CASE
        WHEN own.is_away THEN peer.function = own.function OR peer.island = own.island AND own.island_species <= 3
        ELSE peer.function = own.function AND (supporters.bitscore >= 0.9 * own.bitscore
            OR best_support <= 1.1 * peer.bitscore AND peer.own_species <= own.own_species + 1)
        END, false) AS is_peer
    FROM suspects AS own JOIN supporters USING (claim)
    LEFT JOIN suspects AS peer ON peer.claim = supporter LEFT JOIN best USING (supporter)
)
SELECT claim, list(supporter) FILTER (is_peer) AS peers, sum(own_species) FILTER (is_peer) AS peer_species,
    max({bitscore: bitscore, identity: identity, claim: supporter}) FILTER (NOT is_peer) AS witness,
    max(bitscore) AS closest_namesake
FROM sorted GROUP BY claim;
