-- One row per name whose separate families each keep to their own superkingdom or kingdom.
-- This is biology, not error: the forms have diverged beyond recognition, or arose apart.
INSERT INTO proposals BY NAME
WITH named AS (
    SELECT name_id, min((form, name))[2] AS name, count(*) AS forms, min(species) AS rarest,
        bool_or(species = 1 AND NOT is_experimental) AS has_lone_form,
        list(format('{} ({}, {})', array_to_string(clades, ' + '), counted(entries, 'entry', 'entries'),
            residues(shortest, longest))
            ORDER BY form) AS descriptions,
        flatten(list(side(accessions, if(form = 1, 'evidence', 'subject'),
            format('form {}: {}', form, array_to_string(clades, ', ')))
            ORDER BY form)) AS members,
        bool_or(island IN (FROM remote_islands)) AS is_remote
    FROM sides WHERE kind = 'taxon_form' GROUP BY name_id
)
SELECT 'taxon_form' AS kind, 0.1 + 0.08 * ramp(rarest, 1, 5) AS priority,
    format('''{}'' has {} {} families, each in its own clade: {}.', plain_name(name), forms,
        if(is_remote, 'remotely related', 'separate'), listed(descriptions)) AS summary,
    [CASE WHEN has_lone_form THEN 'One form is known from a single species, so its name may be wrong instead.' END]
        AS against,
    members
FROM named;
