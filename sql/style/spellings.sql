-- One row per family and spelling of a name in it, ranked so that the right spelling comes first.
-- What name_style mends is taken as mended, so that no fault is listed twice.
CREATE TABLE work.spellings AS
WITH named AS (
    SELECT accession, family, coalesce(new_name, entries.name) AS name, ec_numbers,
        trust IN ('experimental', 'curated') AS is_trusted, coalesce(species_of(organism), accession) AS species
    FROM entries JOIN sequence_families USING (seq_id) LEFT JOIN style_faults USING (accession)
    WHERE entries.name IS NOT NULL AND NOT is_decoy
    QUALIFY count(DISTINCT entries.name) OVER (PARTITION BY family) > 1
),
spelt AS MATERIALIZED (SELECT name, spelling_of(name) AS spelling FROM (SELECT DISTINCT name FROM named)),
used AS (
    SELECT family, spelling.text AS text, spelling.letters AS letters, spelling.oddities AS oddities,
        list({accession: accession, name: name} ORDER BY accession) AS bearers,
        list_distinct(flatten(list(ec_numbers))) AS ec_numbers,
        -- No number of automatic names outvotes a curated one, and a species' strains vote once.
        (bool_or(is_trusted), count(DISTINCT species), count(*)) AS support,
        bool_or(is_trusted) AS is_trusted, count(DISTINCT species) AS species_count
    FROM named JOIN spelt USING (name)
    GROUP BY family, spelling.text, spelling.letters, spelling.oddities
)
SELECT *, row_number() OVER (PARTITION BY family, letters ORDER BY oddities, support DESC, text) AS rank_in_name,
    row_number() OVER (PARTITION BY family ORDER BY support DESC, text) AS rank_in_family
FROM used;
