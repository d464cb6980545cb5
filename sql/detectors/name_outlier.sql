-- One row per poor name and the good name of its close relatives, and one per entry with stray phenotype synonyms.
-- Either hides an entry from anyone who searches by function.
INSERT INTO proposals BY NAME
WITH grouped AS (
    SELECT best.name, CASE WHEN is_clear THEN suggestion END AS suggested_name, is_experimental AS is_tested,
        merged(list(accessions)) AS subjects, merged(list(relatives))[:20] AS relatives,
        max((score, nearest))[2] AS nearest, min(lowest) AS lowest, max(highest) AS highest,
        max(best.species) AS species, max(score) AS score, bool_or(has_paralogue) AS has_paralogue,
        min(claims.name) AS own_name, min(own_quality) AS own_quality, max((score, ecs))[2] AS ecs
    FROM outliers JOIN claims USING (claim) JOIN suggestions AS best ON case_id = claim
    -- A species' second copy needs other species to show that it kept the function.
    WHERE quality = 'specific' AND NOT (has_lone_rival AND has_paralogue)
    GROUP BY claims.name_id, best.name, suggested_name, is_tested
)
SELECT 'name_outlier' AS kind, tempered(0.1 + 0.65 * score, is_tested AND own_quality <> 'vague') AS priority,
    format('{} {} {} identical to ''{}'' (from {} species).',
        who(subjects), if(own_name = '', verb(subjects, 'has no name, but is', 'have no name, but are'),
            format('named only ''{}'' {}', own_name, verb(subjects, 'is', 'are'))),
        percents(lowest, highest), name, species) AS summary,
    suggested_name,
    CASE WHEN suggested_name IS NOT NULL AND ecs <> [] THEN format('Rename, and add EC {}.', listed(ecs)) END
        AS suggested_action,
    rival_against(is_tested, lowest, species, suggested_name IS NOT NULL, has_paralogue)
        || [CASE WHEN own_quality <> 'vague' THEN 'The present name may be cautious on purpose.' END] AS against,
    side(subjects, 'subject', 'subjects') || side(relatives, 'evidence', 'relatives') AS members,
    [nearest] AS compared_with
FROM grouped;

INSERT INTO proposals BY NAME
WITH synonym_uses AS (
    SELECT synonym, min(accession) AS accession FROM (SELECT accession, unnest(synonyms) AS synonym FROM entries)
    GROUP BY synonym HAVING count(*) = 1 AND contains(synonym, ' ')
),
phenotypes AS (
    SELECT accession, synonym FROM (SELECT *, unnest(tokens(synonym)) AS token FROM synonym_uses)
    GROUP BY accession, synonym
    HAVING bool_or(is_phenotype_word(lower(token))) AND max(grade_of(token)) <= 'serial'::word_grade
),
cluttered AS (SELECT accession, list_sort(list(synonym)) AS clutter FROM phenotypes GROUP BY accession)
SELECT 'name_outlier' AS kind, 0.22 AS priority,
    format('{} (''{}'') carries {} {}, which none of its {} has.', accession, island_entries.name,
        verb(clutter, 'the phenotype-based synonym', 'the phenotype-based synonyms'),
        listed([quoted(synonym) FOR synonym IN clutter]), counted(entries - 1, 'namesake', 'namesakes')) AS summary,
    'Consider dropping ' || verb(clutter, 'the synonym', 'the synonyms')
        || ' from the description.' AS suggested_action,
    ['An old synonym lets readers of the early papers find the entry.'] AS against,
    side([accession], 'subject', 'subjects') || side(examples, 'evidence', 'namesakes') AS members
FROM cluttered JOIN island_entries USING (accession) JOIN islands USING (island)
WHERE islands.species >= 3 AND accession NOT IN (FROM misfit_entries);
