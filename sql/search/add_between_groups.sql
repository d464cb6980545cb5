-- One row per new strong hit between two groups of crowded sequences.
-- These are searched for the sake of single linkage, which has no use for more weak ones.
INSERT INTO alignments
FROM found ANTI JOIN alignments USING (query_id, target_id)
WHERE bitscore >= getvariable('min_bits');
