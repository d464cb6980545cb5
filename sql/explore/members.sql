-- One row per entry in $accessions, with the fields of a Member.
-- Callers choose the entries first, so that only those rows of the wide tables are read.
SELECT
    accession, entry_name, name, organism, length, is_fragment, superfamily, family, clan_cluster, clan_subcluster
FROM (SELECT * FROM entries SEMI JOIN unnest($accessions::VARCHAR[]) AS wanted(accession) USING (accession))
JOIN (SELECT seq_id, length FROM sequences) USING (seq_id)
JOIN sequence_families USING (seq_id)
LEFT JOIN clan_members USING (accession)
ORDER BY accession
