-- One row per claim that is far shorter than the proteins that it matches, or than its namesakes.
-- This is the shape of a fragment. Such a claim says nothing about how long or how related whole proteins are.
CREATE OR REPLACE TEMP MACRO is_short(length, usual_length) AS length <= 0.7 * usual_length;

CREATE OR REPLACE TEMP TABLE shortfalls AS
WITH whole AS (FROM claims WHERE NOT is_fragment AND unit NOT IN (SELECT unit FROM composites)),
matched AS (
    SELECT own.claim, own.length, near.bitscore, near.identity, near.relation, other.head, other.length AS other_length,
        other.species[1] AS species, other.species = own.species AND len(own.species) = 1 AS is_same_species
    FROM neighbours AS near JOIN claims AS own USING (claim) JOIN whole AS other ON other.claim = near.other
    WHERE coverage >= 0.5 AND near.claim IN (SELECT claim FROM neighbours WHERE coverage >= 0.5 AND other_coverage <= 0.7)
    -- Namesakes set the standard where there are any. Otherwise the nearest relatives do.
    QUALIFY (relation = 'agrees' OR NOT bool_or(relation = 'agrees') OVER (PARTITION BY own.claim))
        AND bitscore >= 0.4 * max(bitscore) OVER (PARTITION BY own.claim, relation = 'agrees')
),
by_hits AS (
    SELECT claim, quantile_disc(other_length, 0.5) AS usual_length, bool_or(relation = 'agrees') AS by_namesakes,
        count(DISTINCT species) FILTER (is_short(length, other_length)) AS longer_species,
        count(DISTINCT species) FILTER (other_length < 1.25 * length AND NOT is_same_species) AS short_species,
        max((bitscore, head, identity)) FILTER (is_short(length, other_length)) AS best,
        list_sort(list(head) FILTER (is_short(length, other_length))) AS longer
    FROM matched GROUP BY claim, length HAVING is_short(length, quantile_disc(other_length, 0.5))
)
SELECT * EXCLUDE (best), best[2] AS model, best[3] AS identity FROM by_hits
UNION ALL BY NAME
-- A short piece may give no hit at all. Then the profile vouches for it, unless it is too short even for that.
SELECT claim, home.usual_length, true AS by_namesakes, home.species AS longer_species, 0 AS short_species, home.examples AS longer,
    home.examples[1] AS model
FROM claims JOIN island_claims USING (claim) JOIN islands AS own USING (island) JOIN islands AS home ON home.island = own.home
WHERE is_short(own.longest, home.shortest) AND own.species = 1 AND NOT home.is_fragment
    AND (own.island IN (FROM remote_islands) OR claims.is_fragment OR length < 40 AND 2 * length < home.shortest)
    AND claim NOT IN (SELECT claim FROM by_hits);
