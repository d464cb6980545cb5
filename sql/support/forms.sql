-- One row per form: the input's entries of one name and activity that lie in one family, or that hits connect.
-- A name's home is its most trusted form with the most species. Any other is an error or biology.
CREATE TABLE work.form_seeds AS
SELECT claim, unit, dense_rank() OVER (ORDER BY claims.key, activity) AS sense,
    min(claim) OVER (PARTITION BY claims.key, activity, family) AS node
FROM claims JOIN labels USING (label) WHERE quality = 'specific' AND is_whole AND NOT in_reference;

CREATE TABLE work.form_links AS
WITH split AS (FROM form_seeds QUALIFY min(node) OVER (PARTITION BY sense) <> max(node) OVER (PARTITION BY sense))
SELECT DISTINCT least(one.node, other.node) AS a, greatest(one.node, other.node) AS b
FROM (SELECT query_id, target_id FROM unit_hits UNION ALL SELECT DISTINCT unit, unit FROM split)
JOIN split AS one ON one.unit = query_id JOIN split AS other ON other.unit = target_id AND other.sense = one.sense
WHERE one.node <> other.node;

CREATE TABLE work.form_claims AS
SELECT claim, sense, coalesce(component, node) AS form FROM form_seeds LEFT JOIN connected('form_links') USING (node);

CREATE TABLE work.forms AS
SELECT form, min(label) AS label, list(accession ORDER BY accession) AS accessions,
    count(DISTINCT species) AS species_count, min((length(name), name))[2] AS name,
    length_range(min(length), max(length)) AS lengths, median(length) AS usual_length,
    coalesce(max(trust) FILTER (is_trusted), 'automatic') AS best_trust,
    list_distinct(list(superfamily)) AS superfamilies,
    list_distinct(list(superkingdom)) AS superkingdoms, merged(list([clade])) AS clades,
    first(form) OVER (
        PARTITION BY sense ORDER BY best_trust = 'automatic', species_count DESC, best_trust DESC, form
    ) AS home
FROM judged JOIN form_claims USING (claim) JOIN sequence_families USING (seq_id) GROUP BY form, sense;
