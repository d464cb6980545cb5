-- One row per entry in $accessions, with its family and what the input says of its name.
-- Read once for a whole batch of findings, because each look-up by accession scans the table.
SELECT
    accession, entry_name, name, description, gene_names, ec_numbers, organism, lineage, reviewed, existence,
    is_fragment, evidence, cautions, pubmed_ids, pfam, domains,
    species_of(organism) AS species, seq_id
FROM entries
WHERE accession IN (SELECT unnest($accessions));
