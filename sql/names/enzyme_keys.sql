-- One row per name in ENZYME and number that it stands for. An accepted name says more than an alternative one.
-- Without ENZYME, the built-in names stand in. They are old, so a number counts only if a trusted entry still has it.
CREATE TABLE work.enzyme_keys AS
SELECT DISTINCT key, ec_number AS ec, name = accepted AS is_accepted
FROM (SELECT ec_number, name AS accepted, unnest([name] || synonyms) AS name FROM enzymes)
JOIN known_keys USING (name)
UNION ALL
SELECT key, ec, true FROM accepted_names
WHERE NOT EXISTS (FROM enzymes) AND ec IN (
    SELECT unnest(ec_numbers) FROM reference_entries
    UNION ALL SELECT unnest(ec_numbers) FROM entries WHERE is_trusted(trust)
);
