-- One row per name or synonym of the input, the reference or ENZYME, with its key.
-- Only names that no database has keyed yet are read.
CREATE TABLE work.known_keys AS
WITH stored AS MATERIALIZED (FROM name_keys UNION FROM reference_keys),
wanted AS (
    SELECT unnest([name] || synonyms || includes || contains) AS name FROM reference_entries
    UNION SELECT unnest([name] || synonyms) FROM enzymes
)
FROM stored UNION ALL SELECT name, name_key(name) FROM wanted ANTI JOIN stored USING (name);
