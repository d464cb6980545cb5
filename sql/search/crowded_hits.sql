-- One row per strong hit between two crowded sequences, best first.
-- Their single linkage tree shows which links matter.
WITH crowded AS (SELECT seq_id FROM sampling WHERE depth > 0)
SELECT pair_of(query_id, target_id) AS pair, bitscore
FROM alignments
WHERE bitscore >= getvariable('min_bits') AND query_id IN (FROM crowded) AND target_id IN (FROM crowded)
ORDER BY bitscore DESC, pair;
