-- One row per leaf: its hits, the entries that it stands for, and its place in the samples.
-- With the hits counted, the graph is filled in place as they stream past.
WITH degrees AS (
    SELECT leaf, count(*) AS degree
    FROM (SELECT query_leaf AS leaf FROM similarities UNION ALL SELECT target_leaf FROM similarities)
    GROUP BY leaf
),
represented AS (
    SELECT rep_id AS seq_id, count(*) AS entry_count FROM entries JOIN redundancy USING (seq_id) GROUP BY rep_id
)
SELECT coalesce(degree, 0), entry_count, tier, depth
FROM leaves
JOIN represented USING (seq_id)
LEFT JOIN degrees USING (leaf)
ORDER BY leaf;
