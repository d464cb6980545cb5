-- One row per known entry, with its label: what its name and EC numbers together claim.
-- It is the name that is judged, so an established name overrules a number that does not go with it.
CREATE TABLE work.entry_labels AS
-- A last number names a protein (galectin 9) if several species agree on it, and the name is seldom used bare.
WITH series AS (
    SELECT key, number, count(DISTINCT species) AS species_count FROM named_entries
    WHERE has_species GROUP BY key, number
    QUALIFY species_count >= $established AND sum(if(number = '', species_count, 0)) OVER (PARTITION BY key)
        < $bare_share * sum(species_count) OVER (PARTITION BY key)
),
claimed AS (
    SELECT named_entries.* EXCLUDE (number, quality), coalesce(series.number, '') AS number,
        CASE WHEN quality = 'vague' THEN []
            WHEN stated = [] OR is_established AND NOT list_has_any(stated, meant) THEN coalesce(meant, [])
            ELSE stated END AS ecs,
        if(ecs = [], quality, 'specific') AS quality, stated <> [] AS is_stated
    FROM named_entries LEFT JOIN meanings USING (key) LEFT JOIN series USING (key, number)
)
SELECT *, dense_rank() OVER (ORDER BY key, number, ecs, quality, is_stated)::INTEGER AS label FROM claimed;
