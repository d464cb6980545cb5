-- One row per name whose activity unrelated families perform, side by side in one superkingdom.
-- This is biology, not error; listing it stops the next reader from mistaking it for one.
INSERT INTO proposals BY NAME
SELECT kind, $explanation_priority AS priority, false AS is_work, members,
    format('{} covers {} unrelated families: {}.', name, len(forms),
        listed([format('{} of {}', form.size, form.lengths) FOR form IN forms])) AS summary,
    'If each form is real, consider naming its type.' AS suggested_action,
    [
        lone_caveat,
        caveat(lacks_lineage, 'Without lineages, this cannot be told from forms that each belong to one clade.')
    ] AS against
FROM form_groups WHERE kind = 'displacement';
