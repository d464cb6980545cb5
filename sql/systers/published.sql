-- One row per sequence: its superfamily and family as SYSTERS defines them.
-- A superfamily's distance graph holds its hits up to its cutoff. Redundant sequences follow their representative.
CREATE OR REPLACE TEMP TABLE clustered AS
WITH graphs AS (
    SELECT
        list(query_leaf) AS firsts,
        list(target_leaf) AS seconds,
        list((1000 * edge_weight(evalue))::INTEGER) AS weights
    FROM leaf_hits
    JOIN found_superfamilies ON leaf = query_leaf
    WHERE evalue <= cutoff AND NOT isnan(cutoff)  -- single linkage puts the target in the same superfamily
    GROUP BY superfamily
),
families AS (
    SELECT unnest(highly_connected(firsts, seconds, weights), recursive := true) FROM graphs
)
SELECT redundancy.seq_id, superfamily, coalesce(family, leaf) AS family
FROM found_superfamilies
JOIN leaves USING (leaf)
LEFT JOIN families USING (leaf)
JOIN redundancy ON rep_id = leaves.seq_id;
