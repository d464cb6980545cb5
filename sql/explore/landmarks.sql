-- One row per sequence that a new one is first compared with: a few of each family, and more of its varied names.
-- They only have to lead to the right families, and are far fewer than all sequences.
WITH representatives AS (
    SELECT seq_id, family, clan_subcluster, checksum, rep_id != seq_id AS is_redundant
    FROM (SELECT seq_id, checksum, accession FROM sequences)
    JOIN redundancy USING (seq_id)
    JOIN sequence_families USING (seq_id)
    LEFT JOIN clan_members USING (accession)
),
chosen AS (
    SELECT seq_id, family FROM representatives WHERE NOT is_redundant
    QUALIFY row_number() OVER (PARTITION BY family ORDER BY checksum) <= 3 + sqrt(count(*) OVER (PARTITION BY family))
        OR row_number() OVER (PARTITION BY family, clan_subcluster ORDER BY checksum) = 1
)
SELECT family, sequence FROM sequences JOIN chosen USING (seq_id) ORDER BY seq_id
