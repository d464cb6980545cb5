-- One row per unordered pair in another program's hits: its best alignment in either direction.
-- Clustering needs one symmetric distance for each pair.
INSERT INTO alignments
SELECT query_id, target_id, floored(evalue), * EXCLUDE (query_id, target_id, evalue)
FROM (
    SELECT
        least(query_id, target_id) AS query_id,
        greatest(query_id, target_id) AS target_id,
        evalue,
        bitscore,
        identity,
        if(hit.query_id < hit.target_id, hit.query_start, hit.target_start) AS query_start,
        if(hit.query_id < hit.target_id, hit.query_end, hit.target_end) AS query_end,
        if(hit.query_id < hit.target_id, hit.target_start, hit.query_start) AS target_start,
        if(hit.query_id < hit.target_id, hit.target_end, hit.query_end) AS target_end
    FROM reported_hits AS hit
    WHERE hit.query_id <> hit.target_id
)
QUALIFY row_number() OVER (
    PARTITION BY query_id, target_id
    ORDER BY evalue, bitscore DESC, identity DESC, query_start, query_end, target_start, target_end
) = 1;

DROP VIEW reported_hits;
