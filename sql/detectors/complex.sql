-- One row per complex: a name that its unrelated subunits share, apart from their letter or number.
-- A species that has some subunits and lacks the others that usually go with them may have entries still to be named.
INSERT INTO proposals BY NAME
WITH named AS MATERIALIZED (
    SELECT split_part(judged.key, '/', 1) AS complex, subunit, stem, accession, species, has_species, superfamily,
        count(*) OVER (PARTITION BY judged.key) AS bearers
    FROM judged JOIN parsed_names USING (name) JOIN sequence_families USING (seq_id)
    WHERE subunit <> '' AND quality = 'specific'
        AND claim NOT IN (SELECT claim FROM rulings WHERE verdict = 'conflicts')
),
-- One entry for each subunit leaves nothing to compare.
complexes AS (
    SELECT complex, list_sort(list(subunit)) AS subunits, min((bearers, subunit))[2] AS rarest
    FROM (SELECT complex, subunit, bearers, vote(superfamily, 1).choice AS home FROM named GROUP BY ALL)
    GROUP BY complex HAVING count(DISTINCT home) > 1 AND max(bearers) > 1
),
present AS (SELECT DISTINCT complex, species, subunit FROM named SEMI JOIN complexes USING (complex) WHERE has_species),
-- A subunit goes with another if most species that have the one have both. Alternative complexes so stay apart.
companions AS (
    SELECT complex, one.subunit, other.subunit AS companion
    FROM present AS one JOIN present AS other USING (complex, species) GROUP BY complex, one.subunit, other.subunit
    QUALIFY count(*) >= greatest(2, $agreement * max(count(*)) OVER (PARTITION BY complex, one.subunit))
),
lacking AS (
    SELECT complex, species, species || ' lacks ' || listed(list_sort(list(subunit))) AS lack
    FROM (
        SELECT complex, species, companion AS subunit FROM present JOIN companions USING (complex, subunit)
        EXCEPT FROM present
    )
    GROUP BY complex, species
),
grouped AS (
    SELECT subunits, rarest, min(stem) AS stem, count(DISTINCT lack) AS incomplete, min(lack) AS first_lack,
        list(struct_pack(accession, subunit, is_lacking := lack IS NOT NULL) ORDER BY accession) AS entries
    FROM named JOIN complexes USING (complex) LEFT JOIN lacking USING (complex, species)
    GROUP BY complex, subunits, rarest
)
SELECT 'complex' AS kind, $explanation_priority AS priority, false AS is_work,
    concat(format('{} covers the unrelated subunits {} ({} entries)', quoted(stem), listed(subunits), len(entries)),
        '; ' || first_lack, caveat(incomplete > 1, format(', and {} incomplete',
            counted(incomplete - 1, 'more species is', 'more species are'))), '.') AS summary,
    caveat(incomplete > 0, 'Look for the missing subunits in those species.') AS suggested_action,
    [caveat(incomplete > 0, 'Not every protein of a species may be listed, and complexes differ between species.')]
        AS against,
    -- The subjects are the entries of incomplete species or, where there are none, those of the rarest subunit.
    [{accession: one.accession, group_label: 'subunit ' || one.subunit,
        role: if(one.is_lacking OR incomplete = 0 AND one.subunit = rarest, 'subject', 'evidence')}
        FOR one IN entries] AS members
FROM grouped;
