-- One row per name and rival function whose entries belong with the rival, and one per island that belongs nowhere.
-- Entries that share one error form one finding.
INSERT INTO proposals BY NAME
-- A few related entries, far from their namesakes, share one error even if their neighbours differ on the right name.
WITH causes AS (SELECT *, if(is_away AND island_species <= 3, 0, function) AS cause FROM misfits),
votes AS (SELECT *, count(*) OVER (PARTITION BY island, cause, name) AS agreeing FROM causes),
errors AS (
    SELECT island AS own_island, cause, claims.is_experimental, merged(list(accessions)) AS subjects,
        max((is_name_clear, agreeing, score, claim))[4] AS claim, max(score) AS top_score, max(witness) AS witness,
        min(identity) AS lowest, max(identity) AS highest, merged(list(relatives))[:20] AS relatives,
        len(merged(list(claims.species))) AS species
    FROM votes JOIN claims USING (claim) GROUP BY ALL
)
SELECT 'misannotation' AS kind,
    tempered(0.15 + 0.83 * top_score * (0.55 + 0.45 * ramp(highest + if(is_away, 0.15, 0), 0.4, 0.75)),
        errors.is_experimental) AS priority,
    format('{} named ''{}'' {} {} identical to ''{}'' (from {} species), {}.',
        who(subjects), claims.name, verb(subjects, 'is', 'are'), percents(lowest, highest), best.name,
        best.species,
        CASE WHEN errors.witness IS NOT NULL
            THEN format('but {} to the nearest namesake', percent(errors.witness.identity))
            WHEN home_species < 1 THEN 'and no other entry supports that name'
            WHEN namesakes = best.island THEN 'with no hit to the others of that name'
            WHEN greatest(best.island IN (FROM remote_islands), namesakes IN (FROM remote_islands))
                THEN format('but only remotely related to the {} of that name', others(home.entries))
            ELSE format('and unrelated to the {} of that name', others(home.entries)) END
    ) AS summary,
    CASE WHEN is_name_clear AND quality <> 'broad' AND NOT errors.is_experimental
        AND (highest >= 0.4 OR home_species >= 3) THEN best.name END AS suggested_name,
    CASE WHEN suggested_name IS NULL THEN 'Check the evidence for the present name.'
        WHEN ecs <> [] THEN format('Rename, and set the EC number to {}.', listed(ecs)) END AS suggested_action,
    rival_against(errors.is_experimental, highest, best.species, is_name_clear, has_paralogue) || [
        CASE WHEN NOT is_away AND claims_activity AND highest BETWEEN 0.4 AND 0.97
            THEN 'A few substitutions can change an enzyme''s substrate.' END,
        CASE WHEN errors.species >= 3
            THEN format('{} species share the name here, so they may be a real subfamily.', errors.species) END,
        CASE WHEN NOT is_away AND (relation = 'differs' OR ecs = []) THEN 'The two names may be synonyms.' END
    ] AS against,
    side(subjects, 'subject', 'subjects') || side(errors.relatives, 'evidence', 'relatives')
        || side(list_sort(list_distinct(list_append(home.examples, witnessing.head))), 'evidence', 'namesakes')
            AS members,
    [coalesce(witnessing.head, home.examples[1]), best.relatives[1]] AS compared_with
FROM errors JOIN misfits AS best USING (claim) JOIN claims USING (claim)
LEFT JOIN islands AS home ON home.island = namesakes
LEFT JOIN claims AS witnessing ON witnessing.claim = errors.witness.claim;

INSERT INTO proposals BY NAME
WITH strays AS (SELECT island, accessions AS subjects FROM sides WHERE kind = 'misannotation' AND form > 1)
SELECT 'misannotation' AS kind,
    tempered(0.22 + 0.1 * ramp(home.species / own.species, 2, 10)
        + if(has_like_length, 0, if(subunit IS NULL, 0.04, 0.4)),
        own.is_experimental) AS priority,
    format('{} named ''{}'' ({}) {} unrelated to the {} of that name ({}).',
        who(subjects), own.name, residues(own.shortest, own.longest), verb(subjects, 'is', 'are'),
        others(home.entries), residues(home.shortest, home.longest)) AS summary,
    'Check the evidence for the present name; it may belong to another protein.' AS suggested_action,
    [
        experiment_against(own.is_experimental),
        CASE WHEN has_like_length THEN 'The lengths are alike, and homology can fade beyond a profile''s reach.' END,
        CASE WHEN subunit IS NOT NULL THEN 'Subunits may be lettered differently in different forms of a complex.'
            WHEN is_activity THEN 'The activity may have evolved twice.' END,
        'No close relative in this input offers a better name.'
    ] AS against,
    side(subjects, 'subject', 'subjects') || side(home.examples, 'evidence', 'namesakes') AS members,
    home.examples[:1] AS compared_with
FROM strays JOIN forms AS own USING (island) JOIN islands AS home ON home.island = own.home;
