-- One row per name and rival function whose entries belong with the rival, and one per island that belongs nowhere.
-- Entries that share one error form one finding.
INSERT INTO proposals BY NAME
SELECT 'misannotation' AS kind,
    tempered(0.15 + 0.83 * score * credit * (0.55 + 0.45 * ramp(highest + if(is_away, 0.15, 0), 0.4, 0.75)),
        errors.is_experimental) AS priority,
    format('{} named ''{}'' {} {} identical to ''{}'' (from {} species), {}.',
        who(subjects), claims.name, verb(subjects, 'is', 'are'), percents(lowest, highest), best.name, best.species,
        CASE WHEN errors.witness IS NOT NULL
            THEN format('but {} to the nearest namesake', percent(errors.witness.identity))
            WHEN home_species < 1 THEN 'and no other entry supports that name'
            WHEN namesakes = misfits.island THEN 'with no hit to the others of that name'
            WHEN is_remote THEN format('but only remotely related to the {} of that name', others(home.entries))
            ELSE format('and unrelated to the {} of that name', others(home.entries)) END
    ) AS summary,
    CASE WHEN is_clear AND best.quality <> 'broad' AND NOT errors.is_experimental
        AND (NOT is_distant(highest) OR home_species >= 3) THEN suggestion END AS suggested_name,
    CASE WHEN suggested_name IS NULL THEN 'Check the evidence for the present name.'
        WHEN best.ecs <> [] THEN format('Rename, and set the EC number to {}.', listed(best.ecs)) END
            AS suggested_action,
    rival_against(errors.is_experimental, highest, best.species, is_clear, has_paralogue) || [
        CASE WHEN is_named_apart THEN format('The entry name ({}) is not that of the namesakes, '
            || 'so a curator may have told them apart.', claims.mnemonic) END,
        CASE WHEN differs_in_cofactor THEN 'The names differ only in the cofactor, which a few residues decide.'
            WHEN is_narrower THEN 'The present name is the more exact, and may rest on knowledge of this protein.'
            WHEN NOT is_away AND claims_activity AND highest BETWEEN 0.4 AND 0.97
            THEN 'A few substitutions can change an enzyme''s substrate.' END,
        CASE WHEN errors.is_disputed THEN 'The nearest relative is out of place too, so the error may lie there.' END,
        CASE WHEN errors.species >= 3
            THEN format('{} species share the name here, so they may be a real subfamily.', errors.species) END,
        CASE WHEN NOT is_away AND (relation = 'differs' OR best.ecs = []) THEN 'The two names may be synonyms.' END
    ] AS against,
    side(subjects, 'subject', 'subjects') || side(relatives, 'evidence', 'relatives')
        || side(list_sort(list_distinct(list_append(home.examples, witnessing.head))), 'evidence', 'namesakes')
            AS members,
    [coalesce(witnessing.head, home.examples[1]), nearest] AS compared_with
FROM errors JOIN misfits USING (claim) JOIN claims USING (claim) JOIN suggestions AS best USING (case_id)
LEFT JOIN islands AS home ON home.island = namesakes
LEFT JOIN claims AS witnessing ON witnessing.claim = errors.witness.claim;

INSERT INTO proposals BY NAME
WITH strays AS (SELECT island, accessions AS subjects FROM sides WHERE kind = 'misannotation' AND form > 1),
-- These relatives were too distant to accuse the entry, so they name it only if they are of one mind.
offers AS (
    SELECT stray_island, name AS relatives_name, suggestion, highest, species AS backers, has_paralogue, relatives,
        nearest
    FROM suggestions JOIN (SELECT DISTINCT case_id, stray_island FROM cases) USING (case_id)
    WHERE is_clear AND share >= 0.8 AND species >= 2 AND quality = 'specific'
)
SELECT 'misannotation' AS kind,
    tempered(0.24 + 0.08 * ramp(home.species / own.species, 2, 10)
        + if(has_like_length, 0, if(subunit IS NULL, 0.04, 0.4))
        -- Where curators gave the name, the activity has more likely evolved twice.
        - if(subunit IS NULL AND is_activity AND NOT own.is_automatic, 0.13, 0),
        own.is_experimental) AS priority,
    format('{} named ''{}'' ({}) {} unrelated to the {} of that name ({}){}.',
        who(subjects), own.name, residues(own.shortest, own.longest), verb(subjects, 'is', 'are'),
        others(home.entries), residues(home.shortest, home.longest),
        coalesce(', but ' || percent(highest) || ' identical to ' || quoted(relatives_name), '')) AS summary,
    CASE WHEN NOT own.is_experimental THEN suggestion END AS suggested_name,
    'Check the evidence for the present name; it may belong to another protein.' AS suggested_action,
    rival_against(own.is_experimental, highest, backers, true, has_paralogue) || [
        CASE WHEN has_like_length THEN 'The lengths are alike, and homology can fade beyond a profile''s reach.' END,
        CASE WHEN subunit IS NOT NULL THEN 'Subunits may be lettered differently in different forms of a complex.'
            WHEN is_activity THEN 'The activity may have evolved twice.' END,
        CASE WHEN suggestion IS NULL THEN 'No close relative in this input offers a better name.' END
    ] AS against,
    side(subjects, 'subject', 'subjects') || side(home.examples, 'evidence', 'namesakes')
        || side(relatives, 'evidence', 'relatives') AS members,
    [home.examples[1], nearest] AS compared_with
FROM strays JOIN forms AS own USING (island) JOIN islands AS home ON home.island = own.home
LEFT JOIN offers ON stray_island = own.island;
