-- One row per hit among the untried pairs that the database being replaced has.
-- This reads all its hits, which pays only if the pairs are many.
INSERT INTO alignments FROM earlier_alignments SEMI JOIN untried USING (query_id, target_id);

CREATE OR REPLACE TEMP TABLE untried AS FROM untried ANTI JOIN alignments USING (query_id, target_id);
