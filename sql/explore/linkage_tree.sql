-- One row per node of the single linkage tree above a representative of $superfamily, parents first.
-- A redrawn superfamily need not be one subtree, so a node's size here counts only the leaves that belong to it.
WITH leaves AS (
    SELECT first_leaf AS position, row_number() OVER (ORDER BY first_leaf) AS passed
    FROM tree_nodes JOIN sequence_families USING (seq_id)
    WHERE superfamily = $superfamily OR $superfamily IS NULL
),
near AS (
    FROM tree_nodes
    WHERE first_leaf <= (SELECT max(position) FROM leaves) AND first_leaf + size > (SELECT min(position) FROM leaves)
)
SELECT node_id, parent_id, evalue, upto.passed - coalesce(before.passed, 0) AS own_size, accession
FROM near
ASOF JOIN leaves AS upto ON first_leaf + size > upto.position
ASOF LEFT JOIN leaves AS before ON first_leaf > before.position
WHERE own_size > 0
ORDER BY size DESC, parent_id IS NOT NULL, node_id
