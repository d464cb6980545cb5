-- One row per pair of families in one superfamily that have hits between them.
-- These are the cuts drawn on a superfamily's distance graph (the paper's Figure 5).
CREATE TABLE family_cuts AS
SELECT
    min(q.superfamily) AS superfamily,
    least(q.family, t.family) AS family,
    greatest(q.family, t.family) AS other_family,
    count(*) AS edges,
    sum(edge_weight(evalue)::DECIMAL(9, 2))::DOUBLE AS weight,
    min(evalue) AS best_evalue
FROM sequence_hits
JOIN sequence_families AS q ON q.seq_id = query_id
JOIN sequence_families AS t ON t.seq_id = target_id
WHERE q.family <> t.family
GROUP BY 2, 3
HAVING bool_and(q.superfamily = t.superfamily)  -- in WHERE, DuckDB may join on it first, which is quadratic
ORDER BY ALL;
