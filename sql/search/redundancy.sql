-- One row per sequence: its representative, and where on it the sequence lies.
-- Only representatives are searched and clustered; the others follow them afterwards.
CREATE TABLE redundancy AS
SELECT
    seq_id,
    rep_id,
    CASE
        WHEN length < getvariable('min_length') THEN 'short'
        WHEN rep_id = seq_id THEN 'representative'
        WHEN found.identity = 1 AND target_end - target_start + 1 = length THEN 'contained'
        ELSE 'similar'
    END AS reason,
    if(rep_id = seq_id, 1, found.identity) AS identity,
    if(rep_id = seq_id, 1, target_start) AS seq_start,
    if(rep_id = seq_id, length, target_end) AS seq_end,
    if(rep_id = seq_id, 1, query_start) AS rep_start,
    if(rep_id = seq_id, length, query_end) AS rep_end
FROM found_redundancy AS found
JOIN sequences USING (seq_id)
ORDER BY seq_id;

-- The pairs that were aligned and are not redundant, which the next release need not align again.
CREATE TABLE near_misses AS
SELECT (pair >> 32)::INTEGER AS longer_id, (pair & 4294967295)::INTEGER AS shorter_id FROM found_misses ORDER BY pair;
