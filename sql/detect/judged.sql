-- One row per entry, with the few facts that detectors judge it by.
-- `label` numbers the combinations of names' keys with sets of complete EC numbers, and `claim` those in each unit.
CREATE TABLE work.judged AS
WITH numbered AS (SELECT *, list_sort([ec FOR ec IN ec_numbers IF NOT contains(ec, '-')]) AS ecs FROM entries),
organisms AS (SELECT organism, species_of(organism) AS species FROM (SELECT DISTINCT organism FROM entries)),
declared AS (
    SELECT name, name_id,
        regexp_matches(name, '(?i)(bi|tri|multi|penta)-?functional|polyprotein|fusion|fused') AS is_declared
    FROM name_keys
)
SELECT accession, seq_id, unit, length, declared.name, name_id, ecs,
    dense_rank() OVER (ORDER BY name_id, ecs)::INTEGER AS label,
    dense_rank() OVER (ORDER BY unit, name_id, ecs)::INTEGER AS claim,
    is_fragment, regexp_full_match(accession, '[A-Z]\d[A-Z\d]{4,8}-\d+') AS is_isoform,
    coalesce(reviewed, false) AS reviewed,
    -- Where a table does not say, TrEMBL gives itself away by using the accession as the entry name.
    coalesce(NOT numbered.reviewed, starts_with(entry_name, accession || '_'), false) AS is_automatic,
    -- Swiss-Prot gives one protein one mnemonic in every species, as in ENO_ECOLI and ENO1_YEAST. Y is a placeholder.
    CASE WHEN NOT is_automatic
        THEN nullif(regexp_extract(entry_name, '^([A-XZ\d][A-Z\d]*[A-Z])\d*_[A-Z\d]+$', 1), '') END AS mnemonic,
    -- Without an organism, each group of similar sequences stands for one species.
    coalesce(species, 'unit ' || unit) AS species, species IS NOT NULL AS has_species, organism,
    CASE WHEN lineage[1] IN ('Archaea', 'Bacteria', 'Eukaryota', 'Viruses') THEN lineage[1] END AS superkingdom,
    coalesce(list_intersect(lineage[:5], ['Fungi', 'Metazoa', 'Viridiplantae'])[1], superkingdom) AS clade,
    list_contains([tag.code FOR tag IN evidence], 'ECO:0000269') AS is_experimental,
    is_declared OR len(includes) + len(contains) > 1 AS is_multifunctional
FROM numbered
JOIN declared ON declared.name = coalesce(numbered.name, '')
JOIN units USING (seq_id)
JOIN (SELECT seq_id, length FROM sequences) USING (seq_id)
LEFT JOIN organisms USING (organism);
