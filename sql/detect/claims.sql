-- One row per claim: the entries of one unit that carry one label.
-- Claims are what is judged and what votes, so near-identical entries are handled once, and strains do not add up.
CREATE TABLE work.claims AS
SELECT *,
    row_number() OVER (PARTITION BY unit ORDER BY is_fragment, is_experimental DESC, len(species) DESC, label)
        AS rank_in_unit
FROM (
    SELECT claim, unit, label, name_id, list_sort(list(accession)) AS accessions,
        list_sort(list(DISTINCT species)) AS species,
        min((seq_id, accession))[2] AS head, min((seq_id, name))[2] AS name, min(seq_id) AS seq_id,
        min(length) AS shortest, max(length) AS length, bool_and(is_fragment OR is_isoform) AS is_fragment,
        bool_or(is_experimental) AS is_experimental, bool_or(is_multifunctional) AS is_multifunctional,
        bool_and(is_automatic) AS is_automatic, min(mnemonic) AS mnemonic, min(superkingdom) AS superkingdom,
        min(organism) AS organism, bool_and(has_species) AS has_species
    FROM judged GROUP BY claim, unit, label, name_id
);

CREATE TABLE work.unit_facts AS
SELECT unit, max(length) AS length, min(name_id) FILTER (rank_in_unit = 1) AS main_name
FROM claims GROUP BY unit;
