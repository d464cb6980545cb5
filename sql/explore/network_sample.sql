-- One row per node of the network of the group $place_no: up to $limit entries, and how many there could be.
-- Each family or sub-cluster gets a share that grows with the root of its size, so small ones stay in the picture.
WITH inside AS (
    SELECT accession, checksum, rep_id, rep_id != seq_id AS is_redundant, if($by_name, clan_subcluster, family) AS part
    FROM entries
    JOIN (SELECT seq_id, checksum FROM sequences) USING (seq_id)
    JOIN redundancy USING (seq_id)
    JOIN sequence_families USING (seq_id)
    LEFT JOIN clan_members USING (accession)
    WHERE accession IN (SELECT id FROM places WHERE place_no IN (
        SELECT entry_no FROM place_members WHERE place_no = $place_no
    ))
    -- A superfamily's distance graph has one node for each representative.
    QUALIFY NOT $representatives OR row_number() OVER (PARTITION BY rep_id ORDER BY is_redundant, accession) = 1
)
SELECT accession, count(*) OVER () AS total
FROM inside
ORDER BY
    row_number() OVER (PARTITION BY part ORDER BY is_redundant, checksum, accession)
        / sqrt(count(*) OVER (PARTITION BY part)),
    checksum, accession
LIMIT $limit
