-- One row per island away from its name's home that no error explains, with the kind of finding that does.
-- One place decides this, so that one island never gives two findings.
CREATE TABLE work.forms AS
WITH split_claims AS (
    FROM island_claims WHERE island IN (SELECT unnest([island, home]) FROM islands WHERE island <> home)
),
explained AS (
    SELECT island FROM split_claims JOIN claims USING (claim) GROUP BY island
    HAVING 2 * count(*) FILTER (
        is_fragment OR claim IN (SELECT claim FROM misfits UNION ALL SELECT claim FROM shortfalls)
            OR unit IN (FROM rare_composites)
    ) >= count(*)
),
-- Allies have the same function in other words. If they name a subunit, this name just leaves it out.
allied AS (
    SELECT island, bool_or(subunit IS NOT NULL AND identity >= 0.3 AND coverage >= 0.5) AS is_chain
    FROM neighbours JOIN split_claims USING (claim) JOIN labels ON labels.label = other_label
    WHERE relation = 'agrees' GROUP BY island
),
functions AS (
    SELECT name_id, min(subunit) AS subunit, bool_or(is_activity) AS is_activity FROM labels WHERE quality = 'specific'
    GROUP BY name_id
),
compared AS (
    SELECT own.*, subunit, is_activity, remote.island IS NOT NULL AS is_remote, home.species AS home_species,
        sum(own.species) FILTER (remote.island IS NULL) OVER (PARTITION BY own.home) AS stray_species,
        own.reviewed OR own.mnemonics <> [] AND NOT list_has_any(own.mnemonics, home.mnemonics) AS is_deliberate,
        own.usual_length / home.usual_length BETWEEN 0.6 AND 1.67 AS has_like_length,
        here.island IS NOT NULL AS has_allies, here.is_chain OR there.is_chain AS is_chain,
        list_intersect(own.superkingdoms, home.superkingdoms) AS shared_superkingdoms,
        -- A eukaryote of no known kingdom may share a clade with any other.
        NOT list_has_any(own.clades, home.clades)
            AND (shared_superkingdoms = [] OR NOT list_contains(own.clades || home.clades, 'Eukaryota'))
                AS has_own_clade
    FROM islands AS own JOIN islands AS home ON home.island = own.home JOIN functions ON functions.name_id = own.name_id
    LEFT JOIN allied AS here ON here.island = own.island LEFT JOIN allied AS there ON there.island = own.home
    LEFT JOIN remote_islands AS remote ON remote.island = own.island
    WHERE own.island <> own.home AND own.island NOT IN (FROM explained) AND own.home NOT IN (FROM explained)
)
SELECT *, CASE
    WHEN has_own_clade THEN CASE WHEN species >= 2 OR NOT is_remote THEN 'taxon_form' END
    WHEN is_remote OR is_chain AND subunit IS NULL THEN NULL
    -- An activity can evolve twice. One subunit, or one structural protein, cannot.
    -- But a name that is scattered over many islands, like "Conotoxin", is that of a class.
    WHEN (subunit IS NOT NULL OR NOT is_activity)
        AND home_species >= greatest(3, 2 * if(subunit IS NULL, stray_species, species))
        THEN CASE WHEN regexp_matches(name, '(?i)mitochondrial|chloroplast') THEN NULL  -- organelles letter their own
            WHEN is_deliberate AND subunit IS NULL THEN NULL
            WHEN species = 1 OR NOT has_like_length THEN 'misannotation' END
    WHEN species = 1 AND home_species >= 5 * stray_species AND NOT (has_allies OR is_experimental OR is_deliberate)
        THEN 'misannotation'
    -- One automatic annotation is no evidence that an activity evolved twice.
    WHEN is_activity AND (species >= 2 OR is_experimental OR NOT is_automatic) THEN 'displacement'
    END AS kind
FROM compared;

-- Every entry on each side of a finding about forms. The home is form 1.
CREATE TABLE work.sides AS
WITH chosen AS (SELECT DISTINCT kind, unnest([island, home]) AS island FROM forms WHERE kind IS NOT NULL)
SELECT *, row_number() OVER (PARTITION BY kind, name_id ORDER BY island <> home, species DESC, island) AS form
FROM (
    SELECT kind, island, list_sort(list(accession)) AS accessions FROM chosen JOIN island_entries USING (island)
    GROUP BY ALL
)
JOIN islands USING (island);
