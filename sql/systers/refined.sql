-- One row per sequence: its refined superfamily and family.
-- A redundant sequence follows its representative, unless that is a fusion and it matches a whole part of it.
CREATE OR REPLACE TEMP TABLE clustered AS
WITH parts AS (
    SELECT redundancy.seq_id, rep_id, rep_start, rep_end, own.length
    FROM redundancy
    JOIN sequences AS own USING (seq_id)
    JOIN adopted AS rep ON rep.seq_id = rep_id
    WHERE own.length < 0.8 * rep.length
),
likes AS (
    SELECT parts.seq_id, first(target_id ORDER BY bitscore DESC, target_id) AS leader
    FROM parts
    JOIN sequence_hits ON query_id = rep_id
    JOIN adopted AS target ON target.seq_id = target_id
    WHERE target.size >= 3
        AND parts.length / target.length BETWEEN 0.8 AND 1.25
        AND least(query_end, rep_end) - greatest(query_start, rep_start) >= 0.7 * parts.length
    GROUP BY parts.seq_id
)
SELECT redundancy.seq_id, superfamily, family
FROM redundancy
LEFT JOIN likes USING (seq_id)
JOIN adopted ON adopted.seq_id = coalesce(leader, rep_id);
