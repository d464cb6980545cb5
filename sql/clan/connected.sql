-- A macro for the components of a table of edges (a, b): one row per node that is not the smallest of its component.
-- Hooking each node to its smallest neighbour first collapses dense families, so the kernel gets few edges to hold.
CREATE MACRO work.connected(edges) AS TABLE
WITH hooks AS MATERIALIZED (SELECT b AS node, min(a) AS hook FROM query_table(edges) GROUP BY b),
contracted AS (
    SELECT DISTINCT coalesce(one.hook, a) AS a, other.hook AS b
    FROM query_table(edges) LEFT JOIN hooks AS one ON one.node = a JOIN hooks AS other ON other.node = b
    UNION ALL
    SELECT hook, node FROM hooks
)
SELECT unnest(components(list({a: a, b: b})), recursive := true) FROM contracted;
