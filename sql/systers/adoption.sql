-- One row per representative: its refined superfamily and family.
-- Fragments and fusions were kept out of the linkage. Now a few of them may join one family, and bridge none.
CREATE OR REPLACE TEMP TABLE adopted AS
WITH RECURSIVE sized AS (
    SELECT *, count(*) OVER (PARTITION BY family) AS size FROM found_families
),
affinities AS (
    SELECT
        if(q.size < t.size, q.family, t.family) AS family,
        if(q.size < t.size, t.family, q.family) AS adopter,
        sum(share_of_self_score(bitscore, target_length)::DECIMAL(18, 6)) / max(q.size * t.size) AS affinity
    FROM leaf_hits
    JOIN sized AS q ON q.leaf = query_leaf
    JOIN sized AS t ON t.leaf = target_leaf
    WHERE comparability(target_length, query_length) < 1 AND 3 * least(q.size, t.size) <= greatest(q.size, t.size)
    GROUP BY ALL
),
moves AS (
    SELECT family, first(adopter ORDER BY affinity DESC, adopter) AS adopter
    FROM affinities
    WHERE affinity >= 0.15  -- about 30% identity, over the shorter sequence
    GROUP BY family
),
homes AS (
    SELECT DISTINCT family, family AS home, superfamily FROM sized ANTI JOIN moves USING (family)
    UNION ALL
    SELECT moves.family, home, superfamily FROM moves JOIN homes ON homes.family = moves.adopter
)
SELECT seq_id, length, homes.superfamily, home AS family, count(*) OVER (PARTITION BY home) AS size
FROM sized
JOIN homes USING (family)
JOIN leaves USING (leaf);
