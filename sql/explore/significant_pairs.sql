-- One row per freshly aligned pair in `pairs` that the search would count as a hit.
-- The search leaves out redundant entries, so a network of entries needs alignments of its own.
SELECT source, target, evalue_of(bitscore, source_length, target_length) AS evalue, bitscore, identity
FROM pairs
WHERE bitscore > 0 AND evalue <= 0.05
ORDER BY evalue, source, target
