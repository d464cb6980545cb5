-- One row per hit, best first.
-- The single linkage tree is built as they stream past.
SELECT query_leaf, target_leaf, evalue FROM leaf_hits ORDER BY evalue;
