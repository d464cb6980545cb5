-- One row per name whose activity unrelated families perform, side by side in one superkingdom.
-- This is biology, not error; listing it stops the next reader from mistaking it for one.
INSERT INTO proposals BY NAME
WITH named AS (
    SELECT name_id, min((form, name))[2] AS name, count(*) AS forms, min(species) AS rarest,
        bool_or(species = 1 AND NOT is_experimental) AS has_lone_form,
        list(format('{} of {}', counted(entries, 'entry', 'entries'), residues(shortest, longest)) ORDER BY form)
            AS descriptions,
        flatten(list(side(accessions, if(form = 1, 'evidence', 'subject'), 'form ' || form) ORDER BY form)) AS members
    FROM sides WHERE kind = 'displacement' GROUP BY name_id
)
SELECT 'displacement' AS kind, 0.12 + 0.1 * ramp(rarest, 1, 5) AS priority,
    format('''{}'' covers {} unrelated families{}: {}.', plain_name(name), forms,
        CASE WHEN superkingdoms <> [] THEN ' in ' || listed(superkingdoms) ELSE '' END, listed(descriptions))
            AS summary,
    'If each form is real, consider naming its type.' AS suggested_action,
    [
        CASE WHEN has_lone_form THEN 'One form is known from a single species, so its name may be wrong instead.' END,
        CASE WHEN superkingdoms = []
            THEN 'Without lineages, this cannot be told from forms that each belong to one clade.' END
    ] AS against,
    members
FROM named JOIN (
    SELECT name_id, merged(list(shared_superkingdoms)) AS superkingdoms FROM forms WHERE kind = 'displacement'
    GROUP BY name_id
)
USING (name_id);
