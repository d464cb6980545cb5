-- One row per group of near-identical entries that are part of a protein.
-- A declared fragment needs no correction, so it is kept apart from the work.
INSERT INTO proposals BY NAME
WITH pieces AS (
    SELECT claim, min(length) AS shortest, max(length) AS longest FROM judged
    WHERE NOT (in_reference OR is_isoform OR is_pseudogene OR is_copy) GROUP BY claim
    HAVING NOT bool_and(accession IN (SELECT unnest(parts) FROM split_genes))
),
scored AS (
    SELECT *,
        -- Each term is the share of such cases that are no natural short form.
        ramp(longest / usual_length, $shortness + $length_spread, $shortness - 2 * $length_spread)
            * longer_sources / (longer_sources + $half + 2 * (as_short + species_count - 1))
            * if(is_namesake, sqrt(coalesce(model.identity, $distant)), ramp(model.identity, $decisive, 1))
            * if(has_start, ramp(usual_length - longest, 0, 2 * $shortest_part), 1)
            * $fragment_chance * if(is_trusted AND has_start, $whole_gene_discount, 1)
                * if(may_be_cleaved, $natural_discount, 1)
            AS chance
    FROM pieces JOIN claims USING (claim) LEFT JOIN short_claims USING (claim)
    WHERE is_fragment OR NOT is_mature AND NOT regexp_matches(name,
        '(?i)\b([NC][- ]?term(inal|inus)?|part [0-9AB]|section|truncated)\b')
)
SELECT 'fragment' AS kind, if(is_fragment, $explanation_priority, chance) AS priority, NOT is_fragment AS is_work,
    format('{} {} ({}) {}{}.', who(accessions), named(name), length_range(shortest, longest),
        if(is_fragment, verb(accessions, 'is a declared fragment', 'are declared fragments'),
            verb(accessions, 'is not marked as a fragment', 'are not marked as fragments')),
        coalesce(format(', {} {} {} of the usual length of {} {} ({} aa)', if(is_fragment, 'and', 'but'),
            verb(accessions, 'has', 'have'), percentage(longest / usual_length), verb(accessions, 'its', 'their'),
            if(is_namesake, 'namesakes', 'nearest relatives'), usual_length), '')) AS summary,
    if(is_fragment, NULL, 'Check the gene model; then complete the sequence or mark it as a fragment.')
        AS suggested_action,
    if(is_fragment, [], [
        caveat(as_short + species_count > 1, 'Other entries are as short, so this may be a natural form.'),
        caveat(longer_sources = 1, 'Only one relative, with its near copies, shows the longer form.'),
        caveat(NOT is_namesake, 'The longer proteins have other names.'),
        caveat(is_trusted AND has_start, 'It has a first methionine, so it may be all that the gene encodes.'),
        caveat(may_be_cleaved, 'The longer proteins are precursors, so this may be a mature chain.'),
        caveat(model IS NULL, 'It is too short to align with the longer proteins.')
    ]) AS against,
    side(accessions, 'subject', 'fragments') || side(longer, 'evidence', 'full length') AS members,
    true AS new_is_fragment, [model.relative] AS compared_with
FROM scored WHERE is_fragment OR chance >= $least_priority;

-- A precursor is the whole product of a gene, so it starts with methionine, however little it lacks.
INSERT INTO proposals BY NAME
WITH headless AS (
    SELECT claim, list(accession ORDER BY accession) AS subjects, min(name) AS name
    FROM judged JOIN (SELECT seq_id, sequence FROM sequences) USING (seq_id)
    WHERE name ILIKE '% precursor' AND NOT starts_with(sequence, 'M') AND NOT is_fragment
        AND claim NOT IN (SELECT claim FROM short_claims WHERE NOT is_mature)
    GROUP BY claim
)
SELECT 'fragment' AS kind, $headless_chance AS priority,
    format('{} named {} {} the first methionine of a precursor, but {}.', who(subjects), quoted(name),
        verb(subjects, 'lacks', 'lack'), verb(subjects, 'is not marked as a fragment', 'are not marked as fragments'))
            AS summary,
    'Complete the N-terminus, or mark the sequence as a fragment.' AS suggested_action,
    ['The sequence may be the mature form, or have a start codon that was not translated as methionine.'] AS against,
    side(subjects, 'subject', 'fragments') AS members, true AS new_is_fragment
FROM headless;
