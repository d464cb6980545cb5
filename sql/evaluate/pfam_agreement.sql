-- One row: the size of `clustering`, and its two-way agreement with Pfam as the CLAN paper measured it.
-- Only clustered entries with a Pfam domain count, and only clusters and Pfam families with more than three of them.
WITH annotated AS (
    SELECT accession, cluster, unnest(list_distinct(pfam)) AS domain FROM clustering JOIN entries USING (accession)
),
cells AS (
    SELECT cluster, domain, count(*) AS n FROM annotated GROUP BY ALL
),
by_cluster AS (
    SELECT max(n) / size AS share
    FROM cells JOIN (SELECT cluster, count(DISTINCT accession) AS size FROM annotated GROUP BY ALL) USING (cluster)
    WHERE size > 3
    GROUP BY cluster, size
),
by_domain AS (
    SELECT max(n) / sum(n) AS share FROM cells GROUP BY domain HAVING sum(n) > 3
)
SELECT
    count(DISTINCT cluster) AS clusters,
    count(*) AS entries,
    (SELECT count(*) FROM entries) - count(*) AS excluded,
    (SELECT round(favg(share), 3) FROM by_cluster) AS in_one_pfam,
    (SELECT round(favg(share), 3) FROM by_domain) AS in_one_cluster
FROM clustering
