-- One row per label, with its other names and its function.
-- Labels have one function if they have the same EC numbers, subunit and number or, without EC numbers, the same name.
CREATE TABLE work.labels AS
WITH other_names AS (
    SELECT label, list_sort(list(DISTINCT key)) AS aliases, list_sort(list(DISTINCT name)) AS other_names
    FROM (
        SELECT label, unnest(synonyms || includes || contains) AS name
        FROM entry_labels JOIN known_entries USING (accession)
    )
    JOIN known_keys USING (name) GROUP BY label
),
named AS (
    SELECT label, key, number, ecs, quality, is_stated, min((length(own.name), own.name))[2] AS name,
        count(DISTINCT species) AS species_count,
        merged(list(list_append(gene_names, split_part(entry_name, '_', 1))) FILTER (is_trusted)) AS symbols_used
    FROM entry_labels AS own JOIN known_entries USING (accession) GROUP BY ALL
)
SELECT named.* EXCLUDE (symbols_used), subunit, symbols, [lower(gene) FOR gene IN symbols_used] AS genes,
    is_activity OR ecs <> [] AS is_activity, is_nominal AND ecs = [] AS is_nominal, is_descriptive,
    coalesce(aliases, []) AS aliases, coalesce(other_names, []) AS other_names,
    dense_rank() OVER (ORDER BY ecs, if(ecs = [], named.key, ''))::INTEGER AS activity,
    dense_rank() OVER (ORDER BY ecs, if(ecs = [], named.key, lower(subunit)), named.number)::INTEGER AS function
FROM named JOIN parsed_names USING (name) LEFT JOIN other_names USING (label);
