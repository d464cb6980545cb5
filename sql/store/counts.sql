-- One row: the size of each stage's result.
-- The closing summary of a build shows these.
SELECT
    (SELECT count(*) FROM entries) AS entries,
    (SELECT count(*) FROM redundancy WHERE reason = 'representative') AS representatives,
    (SELECT count(*) FROM sequence_hits) AS hits,
    (SELECT count(DISTINCT superfamily) FROM sequence_families) AS superfamilies,
    (SELECT count(DISTINCT family) FROM sequence_families) AS families,
    (SELECT count(DISTINCT clan_cluster) FROM clan_members) AS clan_clusters,
    (SELECT count(DISTINCT clan_subcluster) FROM clan_members) AS clan_subclusters,
    (SELECT count(*) FROM detected_findings) AS findings,
    (
        SELECT count(*) FROM entry_verdicts JOIN entries USING (accession)
        WHERE verdict = 'unknown' AND trust IN ('automatic', 'predicted')
    ) AS unjudged
