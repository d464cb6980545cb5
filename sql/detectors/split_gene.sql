-- One row per protein whose parts are annotated as adjacent genes.
-- A frameshift or a stop, real or from sequencing, is one fault, however many fragments it leaves.
INSERT INTO proposals BY NAME
SELECT 'split_gene' AS kind, chance AS priority,
    format('The adjacent genes {} match residues {} of {} ({}, {} aa), at {} identity.', listed(parts), listed(ranges),
        relative, coalesce(quoted(nullif(name, '')), 'no name'), length, percentage(identity)) AS summary,
    'Check the reads for a frameshift or a stop; then join the genes, or mark them as a pseudogene.'
        AS suggested_action,
    [
        caveat(is_multifunctional, 'The whole protein has several functions, which may be separate genes here.'),
        caveat(identity < $clear, 'The whole protein is a distant one, and some lineages make it as subunits.'),
        caveat(distance > 3 * length, format('The genes are {:,} bases apart.', distance))
    ] AS against,
    side(parts, 'subject', 'parts') || side([relative], 'evidence', 'whole protein') AS members,
    true AS new_is_fragment, [relative] AS compared_with
FROM split_genes;
