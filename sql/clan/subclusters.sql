-- One row per unit in a CLAN cluster, with its sub-cluster: a connected component of the cluster's hits.
-- GeneRAGE's rules apply: hits are symmetric, and a multi-domain protein does not join unrelated groups.
CREATE OR REPLACE TEMP TABLE clustered AS
SELECT accession, clan_cluster, unit
FROM clan_clusters(getvariable('clan_threshold')) JOIN entries USING (accession) JOIN units USING (seq_id);

CREATE OR REPLACE TEMP TABLE cluster_nodes AS
SELECT row_number() OVER (ORDER BY cluster, unit)::INTEGER AS node, *
FROM (SELECT DISTINCT clan_cluster, clan_cluster[2:]::INTEGER AS cluster, unit FROM clustered)
JOIN (SELECT seq_id AS unit, length FROM sequences) USING (unit);

-- Units are numbered from the longest down, so `a` is never shorter than `b`.
CREATE OR REPLACE TEMP TABLE cluster_edges AS
SELECT one.node AS a, other.node AS b, bitscore, query_start AS first, query_end AS last,
    span(query_start, query_end) >= 0.7 * one.length AS covers_a,
    span(target_start, target_end) >= 0.7 * other.length AS covers_b
FROM unit_hits
JOIN cluster_nodes AS one ON one.unit = query_id
-- As one key, or DuckDB would first pair all the nodes of each cluster.
JOIN cluster_nodes AS other ON (other.cluster::BIGINT << 32) + other.unit = (one.cluster::BIGINT << 32) + target_id;

-- A multi-domain protein holds two other proteins side by side, and those do not hit each other.
CREATE OR REPLACE TEMP TABLE multi_domain AS
WITH ends AS (
    SELECT a AS node, min((last, b))[2] AS left_part, max((first, b))[2] AS right_part
    FROM cluster_edges WHERE covers_b AND NOT covers_a GROUP BY a HAVING min(last) < max(first) + 20
)
SELECT node FROM ends ANTI JOIN cluster_edges ON a = least(left_part, right_part)
    AND b = greatest(left_part, right_part);

CREATE OR REPLACE TEMP TABLE bridges AS
SELECT a, b, bitscore FROM cluster_edges SEMI JOIN multi_domain ON node = a WHERE NOT covers_a;

CREATE OR REPLACE TEMP TABLE single_domain_groups AS
WITH kept AS NOT MATERIALIZED (SELECT a, b FROM cluster_edges WHERE covers_a OR a NOT IN (FROM multi_domain))
SELECT node, coalesce(component, node) AS component FROM cluster_nodes LEFT JOIN connected('kept') USING (node);

-- GeneRAGE lists a multi-domain protein in each group. Here an entry has one sub-cluster: that of its best part.
CREATE OR REPLACE TEMP TABLE subclusters AS
WITH adoptions AS (
    SELECT whole.component, max((bitscore, part.component))[2] AS adopter
    FROM bridges JOIN single_domain_groups AS whole ON whole.node = a JOIN single_domain_groups AS part ON part.node = b
    WHERE part.component <> whole.component
    GROUP BY whole.component
),
only_multi_domain AS (
    SELECT component FROM single_domain_groups GROUP BY component HAVING bool_and(node IN (FROM multi_domain))
),
adopted AS (
    SELECT unnest(components(list({a: component, b: adopter})), recursive := true)
    FROM adoptions SEMI JOIN only_multi_domain USING (component)
)
SELECT clan_cluster, unit, coalesce(adopted.component, grouped.component) AS subcluster
FROM cluster_nodes JOIN single_domain_groups AS grouped USING (node)
LEFT JOIN adopted ON adopted.node = grouped.component;

DROP TABLE cluster_edges;
