-- One row per chosen pair that has to be aligned.
-- Pairs in the samples are settled, and so are those with a hit.
CREATE OR REPLACE TEMP TABLE untried AS
SELECT query_id, target_id
FROM chosen
JOIN depths AS q ON q.seq_id = query_id
JOIN depths AS t ON t.seq_id = target_id
ANTI JOIN alignments USING (query_id, target_id)
WHERE first_tried(q, t) < 0;
