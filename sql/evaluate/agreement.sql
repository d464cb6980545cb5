-- One row per kind of label: the counts behind the agreement of `clustering` with it.
-- Pairs are counted from the sizes of the cells, never listed. An entry in no cluster is a cluster of its own.
WITH cells AS (
    SELECT against, label, cluster, if(cluster IS NULL, accession, NULL) AS loner, count(*) AS n
    FROM labels LEFT JOIN clustering USING (accession)
    GROUP BY ALL
),
by_label AS (
    SELECT against, sum(n) AS size, sum(n * n) AS squares FROM cells GROUP BY against, label
),
by_cluster AS (
    SELECT against, sum(n) AS size, sum(n * n) AS squares FROM cells GROUP BY against, cluster, loner
)
FROM (
    SELECT
        against, sum(size) AS entries, sum(squares - size) // 2 AS shared_pairs,
        sum(size * (size - 1)) // 2 AS true_pairs, fsum(squares / size) / entries AS recall
    FROM by_label GROUP BY against
) JOIN (
    SELECT
        against, count(*) AS clusters,
        sum(size * (size - 1)) // 2 AS found_pairs, fsum(squares / size) / sum(size) AS precision
    FROM by_cluster GROUP BY against
) USING (against)
