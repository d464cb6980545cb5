-- One row per imported hit between representatives.
-- The table may come from other representatives than ours: if it lacks one, that one's members speak for it.
CREATE TEMP VIEW reported_hits AS
WITH listed AS (
    SELECT seq_id FROM entries
    WHERE accession IN (SELECT query FROM imported_hits UNION SELECT target FROM imported_hits)
),
speakers AS (
    SELECT accession, rep_id, rep_start - seq_start AS shift, rep.length
    FROM entries
    JOIN redundancy USING (seq_id)
    JOIN (SELECT seq_id AS rep_id, length FROM sequences) AS rep USING (rep_id)
    WHERE reason <> 'short' AND (seq_id = rep_id OR rep_id NOT IN (SELECT seq_id FROM listed))
)
SELECT
    q.rep_id AS query_id,
    t.rep_id AS target_id,
    evalue,
    bitscore,
    hit.identity,
    least(greatest(query_start + q.shift, 1), q.length) AS query_start,
    least(greatest(query_end + q.shift, 1), q.length) AS query_end,
    least(greatest(target_start + t.shift, 1), t.length) AS target_start,
    least(greatest(target_end + t.shift, 1), t.length) AS target_end
FROM imported_hits AS hit
JOIN speakers AS q ON q.accession = hit.query
JOIN speakers AS t ON t.accession = hit.target;
