-- One row per strong hit among the chosen pairs, best first.
-- The last tree and the links tried since are all that the next tree needs.
SELECT pair_of(query_id, target_id) AS pair, bitscore
FROM alignments
SEMI JOIN chosen USING (query_id, target_id)
WHERE bitscore >= getvariable('min_bits')
ORDER BY bitscore DESC, pair;
