-- One row per claim that is far shorter than the proteins that it matches, or than its namesakes.
-- This is the shape of a fragment. Such a claim says nothing about how long or how related whole proteins are.
CREATE OR REPLACE TEMP MACRO is_short(length, usual_length) AS length <= 0.7 * usual_length;

CREATE OR REPLACE TEMP TABLE short_claims AS
WITH slim AS (SELECT claim, unit, name_id, head, length, species[1] AS species, is_fragment, is_multifunctional FROM claims),
whole AS (FROM slim WHERE NOT is_fragment AND unit NOT IN (FROM rare_composites)),
matched AS (
    SELECT own.claim, own.length, near.bitscore, near.identity, near.coverage, other.head, other.length AS other_length,
        other.species, other.species = own.species AS is_same_species,
        -- 2 for a namesake, 1 for the same function in other words.
        if(relation = 'agrees', 1 + (own.name_id = other.name_id)::INTEGER, 0) AS kinship,
        if(bitscore < 0.7 * max(bitscore) OVER (PARTITION BY own.claim), 0, kinship) AS closeness
    FROM neighbours AS near JOIN slim AS own USING (claim) JOIN whole AS other ON other.claim = near.other
    WHERE coverage >= 0.5 AND (own.name_id = other.name_id OR NOT other.is_multifunctional)
        AND near.claim IN (SELECT claim FROM neighbours WHERE coverage >= 0.5 AND other_coverage <= 0.75 * coverage)
),
-- Namesakes set the standard where they are among the nearest. Otherwise the nearest relatives do.
standards AS (
    SELECT *, max(closeness) OVER (PARTITION BY claim) AS standard FROM matched
    QUALIFY kinship >= standard AND bitscore >= if(standard = 2, 0.35, 0.5) * max(bitscore) OVER (PARTITION BY claim)
),
by_hits AS (
    SELECT claim, quantile_disc(other_length, 0.5) AS usual_length, standard,
        count(DISTINCT species) FILTER (is_short(length, other_length)) AS longer_species,
        count(DISTINCT species) FILTER (other_length < 1.25 * length AND NOT is_same_species) AS short_species,
        max((bitscore, head, identity)) FILTER (is_short(length, other_length)) AS best,
        list_sort(list(head) FILTER (is_short(length, other_length))) AS longer
    FROM standards GROUP BY claim, length, standard HAVING is_short(length, quantile_disc(other_length, 0.5))
)
SELECT * EXCLUDE (best), best[2] AS model, best[3] AS identity FROM by_hits
UNION ALL BY NAME
-- A short piece may not hit its namesakes at all. It counts if their profile finds it, or if it is like no whole protein.
SELECT claim, home.usual_length, 2 AS standard, home.species AS longer_species, 0 AS short_species, home.examples AS longer,
    home.examples[1] AS model
FROM claims JOIN island_claims USING (claim) JOIN islands AS own USING (island) JOIN islands AS home ON home.island = own.home
WHERE is_short(own.longest, home.usual_length) AND own.species = 1 AND NOT home.is_fragment
    AND (own.island IN (FROM remote_islands) OR claims.is_fragment 
        OR own.longest < 0.6 * home.shortest AND claim NOT IN (SELECT claim FROM neighbours WHERE other_coverage >= 0.5)
            AND (own.longest < 30 OR NOT own.reviewed AND list_has_any(own.superkingdoms, home.superkingdoms) IS NOT FALSE))
    AND claim NOT IN (SELECT claim FROM by_hits);

-- A sequenced peptide has no first methionine, and lacks just the signal and propeptide of its relatives' precursors.
CREATE OR REPLACE TEMP TABLE shortfalls AS
WITH aligned AS MATERIALIZED (
    SELECT short_claims.*, own.sequence[1] = 'M' AS starts_with_met, own.length, longer.length AS model_length,
        align(own.sequence, longer.sequence) AS hit,
        regexp_matches(model.name, '(?i)precursor|chloroplast|mitochondrial')
            OR regexp_matches(longer.sequence[:30], '^M.*([AVILMFWC]{2,3}[GSTP]?){4}') AS is_precursor
    FROM short_claims JOIN claims USING (claim) JOIN sequences AS own USING (seq_id)
    JOIN judged AS model ON model.accession = short_claims.model JOIN sequences AS longer ON longer.seq_id = model.seq_id
)
SELECT * EXCLUDE (length, model_length, hit, is_precursor),
    is_precursor AND NOT starts_with_met AND model_length - length <= 100
        AND (hit.bitscore = 0 OR (model_length - hit.target_end) - (length - hit.query_end) <= greatest(10, hit.target_start - hit.query_start) / 2)
        AS is_mature
FROM aligned;
