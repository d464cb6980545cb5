-- One row per group of near-identical entries that are part of a protein.
-- A declared fragment needs no correction, so it ranks below every undeclared one.
INSERT INTO proposals BY NAME
WITH pieces AS (
    SELECT claim, is_fragment, list_sort(list(accession)) AS subjects, count(DISTINCT species) AS species,
        min(length) AS shortest, max(length) AS longest, min(name) AS name, bool_or(is_automatic) AS is_automatic
    FROM judged
    WHERE is_fragment OR NOT is_isoform AND claim IN (SELECT claim FROM shortfalls WHERE NOT is_mature)
        AND NOT regexp_matches(name, '(?i)\b([NC][- ]?term(inal|inus)?|part [0-9AB]|section|truncated|partial)\b')
    GROUP BY claim, is_fragment
),
scored AS (
    SELECT pieces.*, shortfalls.* EXCLUDE (claim), short_species + species - 1 AS also_short,
        ramp(longest / usual_length, 0.78, 0.48) * ramp(longer_species, if(standard = 2, -0.7, 0.6), 4)
        * (0.25 + 0.75 * ramp(coalesce(identity, 0.4), 0.27, 0.75))
        * CASE standard WHEN 2 THEN 1 WHEN 1 THEN 0.8 * ramp(identity, 0.35, 0.8)
            ELSE 0.7 * ramp(identity, 0.45, 0.9) END
        -- Small proteins vary in length by nature, and one with a start codon may well be whole.
        * if(starts_with_met, 0.3 + 0.7 * ramp(usual_length - longest, 30, 90), 1)
        / (1 + also_short) AS score
    FROM pieces LEFT JOIN shortfalls USING (claim)
)
SELECT 'fragment' AS kind,
    if(is_fragment, 0.02 + 0.06 * (longest < 11)::INTEGER, 0.1 + score * (0.55 + 0.15 * coalesce(identity, 0))
        -- A curated sequence that has its start and has diverged from the longer ones is usually a natural form.
        * if(starts_with_met AND NOT is_automatic, 0.3 + 0.7 * ramp(coalesce(identity, 0), 0.5, 0.75), 1)) AS priority,
    format('{} named ''{}'' ({}) {}{}.', who(subjects), name, residues(shortest, longest),
        CASE WHEN is_fragment THEN verb(subjects, 'is a declared fragment', 'are declared fragments')
            ELSE verb(subjects, 'is not marked as a fragment', 'are not marked as fragments') END,
        CASE WHEN usual_length IS NULL THEN '' ELSE format(', {} {} {} of the usual length of {} {} ({} aa)',
            if(is_fragment, 'and', 'but'), verb(subjects, 'has', 'have'), percent(longest / usual_length),
            verb(subjects, 'its', 'their'),
            if(standard = 2, 'namesakes', 'nearest relatives'), usual_length::INTEGER) END) AS summary,
    CASE WHEN NOT is_fragment THEN 'Check the gene model; then complete the sequence or mark it as a fragment.'
        WHEN longest < 11 THEN 'Complete the sequence, or retire it: no search can find so short a piece.'
        END AS suggested_action,
    CASE WHEN NOT is_fragment THEN [
        CASE WHEN also_short > 0 THEN format('{} as short, so this may be a natural form.',
            counted(also_short, 'other species is', 'other species are')) END,
        CASE WHEN longer_species < 3
            THEN format('Only {} the longer form.', counted(longer_species, 'species shows', 'species show')) END,
        CASE WHEN standard < 2 THEN 'The longer proteins have another name.' END,
        CASE WHEN identity IS NULL THEN 'The search found no alignment with the longer proteins.' END
    ] END AS against,
    side(subjects, 'subject', 'fragments') || side(longer, 'evidence', 'full length') AS members,
    [model] AS compared_with
FROM scored WHERE is_fragment OR score >= 0.16;

-- A precursor is the whole product of a gene, so it starts with methionine, however little it lacks.
INSERT INTO proposals BY NAME
WITH headless AS (
    SELECT claim, list_sort(list(accession)) AS subjects, min(name) AS name
    FROM judged JOIN (SELECT seq_id, sequence FROM sequences) USING (seq_id)
    WHERE name ILIKE '% precursor' AND NOT starts_with(sequence, 'M') AND NOT is_fragment
        AND claim NOT IN (SELECT claim FROM shortfalls WHERE NOT is_mature)
    GROUP BY claim
)
SELECT 'fragment' AS kind, 0.3 AS priority,
    format('{} named ''{}'' {} the first methionine of a precursor, but {}.', who(subjects), name,
        verb(subjects, 'lacks', 'lack'),
        verb(subjects, 'is not marked as a fragment', 'are not marked as fragments')) AS summary,
    'Complete the N-terminus, or mark the sequence as a fragment.' AS suggested_action,
    ['The sequence may be the mature form, or have a start codon that was not translated as methionine.'] AS against,
    side(subjects, 'subject', 'fragments') AS members
FROM headless;
