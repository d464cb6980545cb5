-- One row per sequence, and one per superfamily, under their public identifiers.
-- Numbering by size and then accession makes them the same whatever the input's order.
CREATE TABLE sequence_families AS
WITH sized AS (
    SELECT
        seq_id,
        count(*) OVER in_superfamily AS superfamily_size,
        min(accession) OVER in_superfamily AS superfamily_first,
        count(*) OVER in_family AS family_size,
        min(accession) OVER in_family AS family_first
    FROM clustered
    JOIN entries USING (seq_id)
    WINDOW in_superfamily AS (PARTITION BY superfamily), in_family AS (PARTITION BY family)
)
SELECT DISTINCT
    seq_id,
    'SF' || dense_rank() OVER (ORDER BY superfamily_size DESC, superfamily_first) AS superfamily,
    'F' || dense_rank() OVER (ORDER BY family_size DESC, family_first) AS family
FROM sized
ORDER BY seq_id;

-- A superfamily is a node of the tree if it holds just that node's leaves.
CREATE TABLE superfamilies AS
WITH spans AS (
    SELECT superfamily, min(first_leaf) AS first_leaf, max(first_leaf) AS last_leaf, count(*) AS size
    FROM sequence_families
    JOIN tree_nodes USING (seq_id)
    GROUP BY superfamily
)
SELECT superfamily, node_id, evalue AS cutoff
FROM spans
LEFT JOIN tree_nodes AS node
    ON node.first_leaf = spans.first_leaf AND node.size = spans.size AND node.parent_id IS NOT NULL
    AND spans.last_leaf = node.first_leaf + node.size - 1
ORDER BY spans.size DESC, superfamily;
