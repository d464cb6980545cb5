-- One row per sequence to search.
-- Pairs of two that are both `searched` already have their hits, from the database being replaced.
SELECT seq_id, checksum, length, sequence, seq_id IN (SELECT seq_id FROM searched_before) AS searched
FROM sequences
JOIN redundancy USING (seq_id)
WHERE reason = 'representative'
ORDER BY seq_id;
