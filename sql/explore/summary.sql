-- One row: the species, lengths, and $limit commonest names and architectures of the group $place_no.
-- It heads the group's page.
WITH inside AS (
    SELECT accession, name, organism, domains, length
    FROM entries JOIN (SELECT seq_id, length FROM sequences) USING (seq_id)
    WHERE accession IN (SELECT id FROM places WHERE place_no IN (
        SELECT entry_no FROM place_members WHERE place_no = $place_no
    ))
),
names AS (
    SELECT name, count(*) AS size FROM inside WHERE name IS NOT NULL GROUP BY name ORDER BY size DESC, name LIMIT $limit
),
architectures AS (
    SELECT architecture(domains) AS parts, count(*) AS size, min(accession) AS example
    FROM inside WHERE len(domains) > 0 GROUP BY ALL ORDER BY size DESC, example LIMIT $limit
)
SELECT
    count(DISTINCT species_of(organism)) AS species,
    (min(length), quantile_disc(length, 0.5), max(length)) AS lengths,
    (SELECT coalesce(list((name, size) ORDER BY size DESC, name), []) FROM names) AS names,
    (SELECT coalesce(list((parts, size, example) ORDER BY size DESC, example), []) FROM architectures) AS architectures
FROM inside
