-- Macros and views for what a group's page shows: architectures, the species table, and kept alignments.
-- An alignment is found by its group's digest, so one that an update has made stale is never shown.
CREATE OR REPLACE MACRO architecture(domains) AS [
    coalesce(placed.name, placed.id)
    FOR placed IN list_sort([{'first': d.first, 'id': d.id, 'name': d.name} FOR d IN domains
        IF starts_with(d.id, 'PF') OR NOT list_bool_or([starts_with(e.id, 'PF') FOR e IN domains])])
];
COMMENT ON MACRO architecture IS 'The names in proteins.domains from N to C terminus: the Pfam ones, if there are any.';

CREATE OR REPLACE MACRO species_by_subcluster(cluster_id) AS TABLE
SELECT coalesce(species_of(organism), '') AS species, clan_subcluster, list(accession ORDER BY accession) AS accessions
FROM clan_members JOIN entries USING (accession)
WHERE clan_cluster = cluster_id
GROUP BY ALL
ORDER BY ALL;
COMMENT ON MACRO TABLE species_by_subcluster IS
    'The entries of a CLAN cluster by species and sub-cluster (Table 1 of the CLAN paper).';

CREATE OR REPLACE VIEW group_alignments AS
SELECT kind, id, name, size, accessions, rows, replace(consensus, '-', '') AS consensus, newick
FROM places JOIN kept_alignments ON digest = try_cast(split_part(key, '/', 1) AS UBIGINT)
WHERE kind != 'entry'
QUALIFY row_number() OVER (PARTITION BY place_no ORDER BY len(accessions) DESC, key) = 1;

COMMENT ON VIEW group_alignments IS 'One row per group whose alignment has been computed, by show, export or the API.';
COMMENT ON COLUMN group_alignments.kind IS 'The kind of group, as in places.';
COMMENT ON COLUMN group_alignments.id IS 'The group.';
COMMENT ON COLUMN group_alignments.name IS 'Its name.';
COMMENT ON COLUMN group_alignments.size IS 'Its number of entries; more than there are rows if they are a sample.';
COMMENT ON COLUMN group_alignments.accessions IS 'The aligned entries.';
COMMENT ON COLUMN group_alignments.rows IS 'Their aligned sequences, in the same order.';
COMMENT ON COLUMN group_alignments.consensus IS 'The consensus sequence, without gaps.';
COMMENT ON COLUMN group_alignments.newick IS 'The neighbour-joining tree, rooted at its midpoint.';
