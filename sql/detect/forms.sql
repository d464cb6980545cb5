-- One row per island away from its name's home that no error explains, with the kind of finding that does.
-- One place decides this, so that one island never gives two findings.
CREATE OR REPLACE TEMP TABLE clades AS
SELECT island, list_sort(list_distinct(list(superkingdom))) AS superkingdoms,
    list_sort(list_distinct(list(coalesce(kingdom, superkingdom)))) AS clades
FROM island_entries WHERE name_id IN (SELECT name_id FROM islands WHERE island <> home) GROUP BY island;

CREATE OR REPLACE TEMP TABLE forms AS
WITH explained AS (
    SELECT island FROM island_claims JOIN claims USING (claim) GROUP BY island
    HAVING 2 * count(*) FILTER (
        is_fragment OR claim IN (SELECT claim FROM misfits UNION ALL SELECT claim FROM shortfalls)
        OR unit IN (FROM rare_composites)
    ) >= count(*)
),
-- A name that leaves out the subunit covers unrelated chains, which other entries name in full.
chains AS (
    SELECT island FROM neighbours JOIN island_claims USING (claim) JOIN labels ON labels.label = other_label
    WHERE subunit IS NOT NULL AND relation = 'agrees' AND identity >= 0.3 AND coverage >= 0.5
        AND island IN (SELECT island FROM clades)
),
compared AS (
    SELECT own.*, subunit, own.island IN (FROM remote_islands) AS is_remote, home.species AS home_species,
        sum(own.species) FILTER (own.island NOT IN (FROM remote_islands)) OVER (PARTITION BY own.home) AS stray_species,
        own.usual_length / home.usual_length BETWEEN 0.6 AND 1.67 AS has_like_length,
        own.island IN (FROM chains) OR own.home IN (FROM chains) AS is_chain,
        own.island IN (SELECT island FROM island_claims SEMI JOIN (FROM neighbours WHERE relation = 'agrees' AND claim NOT IN (SELECT claim FROM shortfalls)) USING (claim)) AS has_allies,
        here.clades, there.clades AS home_clades,
        list_intersect(here.superkingdoms, there.superkingdoms) AS shared_superkingdoms,
        here.clades <> [] AND there.clades <> [] AND NOT list_has_any(here.clades, there.clades)
            AND NOT (shared_superkingdoms <> [] AND list_contains(here.clades || there.clades, 'Eukaryota')) AS has_own_clade,
        is_activity
    FROM islands AS own JOIN islands AS home ON home.island = own.home
    JOIN clades AS here ON here.island = own.island JOIN clades AS there ON there.island = own.home
    JOIN names ON names.name = own.name
    JOIN (
        SELECT name_id, bool_or(is_activity) AS is_activity
        FROM labels WHERE quality = 'specific' GROUP BY name_id
    ) AS functions ON functions.name_id = own.name_id
    WHERE own.island <> own.home AND own.island NOT IN (FROM explained) AND own.home NOT IN (FROM explained)
)
SELECT *, CASE
    WHEN has_own_clade THEN if(species >= 2 OR NOT is_remote, 'taxon_form', NULL)
    WHEN is_remote OR is_chain AND subunit IS NULL THEN NULL
    -- An activity can evolve twice. One subunit, or one structural protein, cannot.
    WHEN (subunit IS NOT NULL OR NOT is_activity) AND home_species >= greatest(3, 2 * species)
        THEN CASE WHEN species = 1 OR NOT has_like_length THEN 'misannotation' END
    WHEN species = 1 AND home_species >= 5 * stray_species AND NOT (has_allies OR is_experimental OR reviewed) THEN 'misannotation'
    WHEN is_activity THEN 'displacement'
    END AS kind
FROM compared;

-- The entries on each side of a finding about forms: the home first, as form 1.
CREATE OR REPLACE TEMP MACRO sides_of(wanted) AS TABLE
WITH chosen AS (
    SELECT DISTINCT unnest([island, home]) AS island FROM forms WHERE kind = wanted
)
SELECT islands.*, clades, accessions, row_number() OVER (PARTITION BY name_id ORDER BY island <> home, species DESC, island) AS form
FROM chosen JOIN islands USING (island) JOIN clades USING (island)
JOIN (SELECT island, list_sort(list(accession)) AS accessions FROM island_entries SEMI JOIN chosen USING (island) GROUP BY island)
USING (island);
