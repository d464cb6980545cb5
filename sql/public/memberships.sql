-- One row per input entry, with every cluster that it belongs to.
-- Redundant entries were set aside for the search, and get their memberships back here.
CREATE VIEW memberships AS
SELECT
    entries.accession,
    representatives.accession AS representative,
    superfamily,
    family,
    clan_cluster,
    clan_subcluster
FROM entries
JOIN redundancy USING (seq_id)
JOIN sequence_families USING (seq_id)
JOIN sequences AS representatives ON representatives.seq_id = redundancy.rep_id
LEFT JOIN clan_members ON clan_members.accession = entries.accession;

COMMENT ON VIEW memberships IS 'One row per input entry, with the clusters that it belongs to.';
COMMENT ON COLUMN memberships.accession IS 'The entry.';
COMMENT ON COLUMN memberships.representative IS 'The entry that stands for it in hits and tree_nodes; often itself.';
COMMENT ON COLUMN memberships.superfamily IS 'Its superfamily, by sequence.';
COMMENT ON COLUMN memberships.family IS 'Its family, inside the superfamily.';
COMMENT ON COLUMN memberships.clan_cluster IS 'Its cluster by name. NULL for fragments and non-descriptive names.';
COMMENT ON COLUMN memberships.clan_subcluster IS 'Its group of related sequences inside that cluster.';
