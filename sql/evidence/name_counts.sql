-- One row per name and family, where the name is in $names or the family in $families.
-- The cross table counts the whole database, not just the entries that a finding lists.
WITH counted AS (
    SELECT name, family, count(*) AS entries
    FROM entries
    JOIN sequence_families USING (seq_id)
    WHERE name IN (SELECT unnest($names)) OR family IN (SELECT unnest($families))
    GROUP BY ALL
)
SELECT counted.name, family, entries, family_names.name AS family_name
FROM counted
LEFT JOIN family_names USING (family)
ORDER BY entries DESC, counted.name, family;
