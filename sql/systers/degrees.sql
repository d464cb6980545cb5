-- One row per leaf: its number of hits.
-- With these known, the graph is filled in place as the hits stream past.
SELECT coalesce(degree, 0)
FROM leaves
LEFT JOIN (
    SELECT seq_id, count(*) AS degree FROM (SELECT unnest([query_id, target_id]) AS seq_id FROM sequence_hits)
    GROUP BY seq_id
) USING (seq_id)
ORDER BY leaf;
