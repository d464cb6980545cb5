-- The cookbook: a title and a query in each paragraph.
-- The console offers these, and docs/sql.md shows them.

-- The top of the queue
SELECT finding_id, kind, priority, summary
FROM findings
WHERE status = 'open' AND is_work
ORDER BY priority DESC, finding_id
LIMIT 20;

-- Findings by kind and status
PIVOT findings ON status USING count(*) GROUP BY kind ORDER BY kind;

-- Entries that would be renamed, with both names
SELECT finding_id, accession, name, new_name, status
FROM edits
WHERE new_name IS NOT NULL AND status <> 'dismissed'
ORDER BY ALL;

-- Species with the most findings
SELECT organism, count(DISTINCT finding_id) AS findings
FROM finding_entries JOIN proteins USING (accession)
WHERE role = 'subject'
GROUP BY organism
ORDER BY findings DESC, organism
LIMIT 20;

-- The names in the largest family
SELECT family, name, count(*) AS entries
FROM memberships JOIN proteins USING (accession)
WHERE family = (SELECT family FROM memberships GROUP BY family ORDER BY count(*) DESC, family LIMIT 1)
GROUP BY ALL
ORDER BY entries DESC, name;

-- Names shared by unrelated sequences
SELECT name, count(DISTINCT superfamily) AS superfamilies, count(*) AS entries
FROM memberships JOIN proteins USING (accession)
WHERE NOT is_fragment
GROUP BY name
HAVING superfamilies > 1
ORDER BY superfamilies DESC, name;

-- The closest pairs in different families
SELECT query, target, a.family AS query_family, b.family AS target_family, evalue
FROM hits
JOIN memberships AS a ON a.accession = query
JOIN memberships AS b ON b.accession = target
WHERE a.family <> b.family
ORDER BY evalue, query, target
LIMIT 20;

-- Decisions by day and curator
SELECT decided_at::DATE AS day, curator, status, count(*) AS decisions
FROM decisions
GROUP BY ALL
ORDER BY ALL;

-- Findings that the last release fixed or reopened
SELECT id AS finding_id, change, detail
FROM changes
WHERE object = 'finding' AND change IN ('fixed', 'reopened');

-- Decisions on findings that have gone
SELECT finding_id, status, note, summary
FROM decisions ANTI JOIN findings USING (finding_id);

-- How alike two names are to CLAN
SELECT clan_score('Malate dehydrogenase', 'Malate dehydrogenase, mitochondrial') AS score;

-- The number of CLAN clusters at a stricter threshold
SELECT count(DISTINCT clan_cluster) AS clusters FROM clan_clusters(1e-5);

-- The largest single linkage clusters at an E-value
SELECT cluster, count(*) AS entries FROM single_linkage(1e-20) GROUP BY ALL ORDER BY entries DESC, cluster LIMIT 10;

-- The entries under a node of the tree
FROM node_members((SELECT min(node_id) FROM tree_nodes WHERE size > 2));
