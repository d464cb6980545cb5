-- One row per name whose separate families each keep to their own superkingdom or kingdom.
-- This is biology, not error: the forms have diverged beyond recognition, or arose apart.
INSERT INTO proposals BY NAME
SELECT kind, $explanation_priority AS priority, false AS is_work, members, [lone_caveat] AS against,
    format('{} has {} {} families, each in its own clade: {}.', name, len(forms),
        if(is_remote, 'remotely related', 'separate'),
        listed([format('{} ({}, {})', form.clades, form.size, form.lengths) FOR form IN forms])) AS summary
FROM form_groups WHERE kind = 'taxon_form';
