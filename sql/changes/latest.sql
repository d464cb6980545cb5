-- The decisions and kept alignments of the file that is about to be replaced, attached as `live`.
-- Curators go on deciding while a build runs. An alignment is kept only if its group is exactly as it was.
DELETE FROM decision_log;
INSERT INTO decision_log BY NAME FROM live.decision_log;

INSERT INTO kept_alignments BY NAME
WITH members AS (
    SELECT accession, checksum, unnest([superfamily, family, clan_cluster, clan_subcluster]) AS group_id
    FROM (
        SELECT memberships.*, checksum FROM memberships JOIN proteins USING (accession)
        UNION ALL
        SELECT old.*, checksum FROM previous.memberships AS old JOIN previous.proteins USING (accession)
    )
),
unchanged AS (
    SELECT group_id
    FROM (SELECT group_id, count(*) AS releases FROM members SEMI JOIN live.kept_alignments USING (group_id) GROUP BY group_id, accession, checksum)
    GROUP BY group_id HAVING min(releases) = 2
)
FROM live.kept_alignments SEMI JOIN unchanged USING (group_id);
