-- One row per complex: a name that its unrelated subunits share, apart from their letter or number.
-- A species that has some subunits and lacks the others that usually go with them may have entries still to be named.
CREATE OR REPLACE TEMP TABLE subunit_entries AS
WITH subunits AS (
    SELECT stem_key, subunit, subunit_text, stem, accession, species, has_species, family, superfamily
    FROM judged JOIN names USING (name) JOIN sequence_families USING (seq_id)
    WHERE subunit IS NOT NULL AND quality = 'specific'
        AND accession NOT IN (SELECT unnest(accessions) FROM misfits JOIN claims USING (claim))
),
homes AS (
    SELECT stem_key, max((entries, superfamily))[2] AS superfamily, sum(entries) AS entries
    FROM (SELECT stem_key, subunit, superfamily, count(*) AS entries FROM subunits GROUP BY ALL) GROUP BY stem_key, subunit
),
-- One entry for each subunit leaves nothing to compare.
complexes AS (SELECT stem_key FROM homes GROUP BY stem_key HAVING count(DISTINCT superfamily) >= 2 AND max(entries) >= 2)
FROM subunits SEMI JOIN complexes USING (stem_key);

INSERT INTO proposals BY NAME
WITH subunits AS (
    SELECT stem_key, min(subunit_text) AS shown, min(stem) AS stem, list_sort(list(accession)) AS accessions,
        row_number() OVER (PARTITION BY stem_key ORDER BY count(*), subunit) = 1 AS is_rarest
    FROM subunit_entries GROUP BY stem_key, subunit
),
complexes AS (
    SELECT stem_key, min(stem) AS stem, list_sort(list(shown)) AS subunits,
        flatten(list(side(accessions, if(is_rarest, 'subject', 'evidence'), 'subunit ' || shown) ORDER BY shown)) AS members
    FROM subunits GROUP BY stem_key
),
sets AS (
    SELECT stem_key, count(*) AS species, max(subunits) AS fullest, count(*) FILTER (subunits < most) AS incomplete
    FROM (
        SELECT stem_key, count(DISTINCT subunit) AS subunits, max(count(DISTINCT subunit)) OVER (PARTITION BY stem_key) AS most
        FROM subunit_entries WHERE has_species GROUP BY stem_key, species
    )
    GROUP BY stem_key
)
SELECT 'complex' AS kind, 0.09 + if(incomplete > 0, 0.1 * (1 - incomplete / species), 0) AS priority,
    format('''{}'' covers the unrelated subunits {} ({}){}.', stem, listed(subunits), counted(len(members), 'entry', 'entries'),
        CASE WHEN incomplete > 0 THEN format('; {} of {} species {} fewer than the fullest set of {}', incomplete, species, if(incomplete = 1, 'has', 'have'), fullest)
            ELSE '' END) AS summary,
    CASE WHEN incomplete > 0 THEN 'Look for the missing subunits in those species.' END AS suggested_action,
    [CASE WHEN incomplete > 0 THEN 'The input may not hold whole proteomes, and a complex can differ between species.' END] AS against,
    members
FROM complexes LEFT JOIN sets USING (stem_key);
