-- One row per claim that is far shorter than the proteins that it matches, or than its namesakes.
-- This is the shape of a fragment. `standard` says who set the length: 2 namesakes, 1 synonyms, 0 mere relatives.
CREATE MACRO work.is_short(length, usual_length) AS length <= 0.7 * usual_length;

CREATE TABLE work.matched_lengths AS
-- An entry that covers half of its best hit at most may be a piece itself, and so sets no standard.
WITH pieces AS (
    SELECT claim FROM neighbours GROUP BY claim
    HAVING arg_max(other_coverage <= 0.5 * coverage AND identity >= 0.6, ranking(bitscore, other))
),
slim AS (
    SELECT claim, name_id, head, length, species[1] AS species, is_multifunctional,
        NOT is_fragment AND unit NOT IN (FROM rare_composites) AND claim NOT IN (FROM pieces) AS is_whole
    FROM claims
)
SELECT own.claim, own.length, bitscore, identity, other.head, other.length AS other_length, other.species,
    other.species = own.species AS is_same_species,
    if(relation = 'agrees', 1 + (own.name_id = other.name_id)::INTEGER, 0) AS kinship,
    bitscore / max(bitscore) OVER (PARTITION BY own.claim) AS closeness
FROM neighbours AS near JOIN slim AS own USING (claim) JOIN slim AS other ON other.claim = near.other
WHERE other.is_whole AND coverage >= 0.5 AND (own.name_id = other.name_id OR NOT other.is_multifunctional)
    AND near.claim IN (SELECT claim FROM neighbours WHERE coverage >= 0.5 AND other_coverage <= 0.75 * coverage);

-- Namesakes set the standard where they are among the nearest. Otherwise the nearest relatives do.
CREATE TABLE work.short_claims AS
WITH standards AS (SELECT claim, max(kinship) AS standard FROM matched_lengths WHERE closeness >= 0.7 GROUP BY claim),
compared AS (
    SELECT *, CASE WHEN is_short(length, other_length)
        THEN {bitscore: bitscore, head: head, identity: identity} END AS long
    FROM matched_lengths JOIN standards USING (claim)
    WHERE kinship >= standard AND closeness >= if(standard = 2, 0.35, 0.5)
)
SELECT claim, standard, quantile_disc(other_length, 0.5) AS usual_length,
    list_unique(list(CASE WHEN long IS NOT NULL THEN species END)) AS longer_species,
    list_unique(list(CASE WHEN other_length < 1.25 * length AND NOT is_same_species THEN species END)) AS short_species,
    list_sort(list_distinct(list(long.head))) AS longer, max(long).head AS model, max(long).identity AS identity
FROM compared GROUP BY claim, length, standard
HAVING is_short(length, usual_length) AND (standard > 0 OR short_species < 2);

-- A short piece may not hit its namesakes at all. It counts if their profile finds it, or if it is like no protein.
INSERT INTO short_claims BY NAME
SELECT claim, 2 AS standard, home.usual_length, home.species AS longer_species, 0 AS short_species,
    home.examples AS longer, home.examples[1] AS model
FROM claims JOIN island_claims USING (claim) ANTI JOIN short_claims USING (claim)
JOIN islands AS own USING (island) JOIN islands AS home ON home.island = own.home
WHERE is_short(own.longest, home.usual_length) AND own.species = 1 AND NOT home.is_fragment AND (
    claims.is_fragment
    -- A longer piece would have hit them. If it is curated, it is more likely a short form of its own.
    OR own.island IN (FROM remote_islands) AND (own.longest < 50 OR own.is_automatic)
        AND claim NOT IN (SELECT claim FROM neighbours WHERE other_coverage >= 0.8 AND relation = 'conflicts')
    OR own.longest < 0.6 * home.shortest AND claim NOT IN (SELECT claim FROM neighbours WHERE other_coverage >= 0.5)
        AND (own.longest < 30 OR NOT own.reviewed AND list_has_all(home.superkingdoms, own.superkingdoms))
);
