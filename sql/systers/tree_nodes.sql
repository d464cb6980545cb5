-- One row per node of the single linkage tree.
-- Superfamilies, the cutoff sweep and the explorer all read it.
CREATE TABLE tree_nodes AS
SELECT
    node_id::INTEGER AS node_id,
    nullif(parent, -1)::INTEGER AS parent_id,
    if(isnan(evalue), NULL, evalue) AS evalue,
    size::INTEGER AS size,
    accession,
    seq_id,
    first_leaf::INTEGER AS first_leaf
FROM found_nodes
LEFT JOIN leaves ON leaf = node_id
ORDER BY node_id;
