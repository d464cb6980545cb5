-- One row per pair of this release's sequences that the last release found not to be redundant.
-- Aligning such pairs is most of the cost of redundancy removal.
WITH renumbered AS (
    SELECT old.seq_id AS old_id, now.seq_id FROM previous.sequences AS old JOIN sequences AS now USING (checksum)
)
SELECT longer.seq_id::BIGINT << 32 | shorter.seq_id AS pair
FROM previous.near_misses
JOIN renumbered AS longer ON longer.old_id = longer_id
JOIN renumbered AS shorter ON shorter.old_id = shorter_id
WHERE (SELECT engine FROM previous.search_state) = getvariable('builtin_engine')
ORDER BY pair;
