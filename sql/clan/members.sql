-- One row per entry that CLAN clusters, with its cluster and sub-cluster.
-- Both are numbered from the largest down, so that the same input gives the same identifiers.
CREATE OR REPLACE TABLE clan_members AS
WITH members AS (FROM clustered JOIN subclusters USING (clan_cluster, unit)),
numbered AS (
    SELECT subcluster,
        clan_cluster || '.' || row_number() OVER (PARTITION BY clan_cluster ORDER BY count(*) DESC, min(accession))
            AS clan_subcluster
    FROM members GROUP BY clan_cluster, subcluster
)
SELECT accession, clan_cluster, clan_subcluster FROM members JOIN numbered USING (subcluster) ORDER BY accession;
