-- One row per poor name and the good name of its close relatives, and one per entry with stray phenotype synonyms.
-- Either hides an entry from anyone who searches by function.
INSERT INTO proposals BY NAME
WITH candidates AS (
    SELECT rivals.*, claims.name AS own_name, claims.name_id, accessions, claims.is_experimental AS is_tested,
        labels.quality AS own_quality,
        (0.5 * ramp(fit, 0.5, 1.05) + 0.5 * ramp(identity, 0.25, 0.7)) * ramp(least(coverage, other_coverage), 0.4, 0.8)
        * ramp(unanimity, 0.4, 0.9) * ramp(rivals.species + 2 * rivals.is_experimental::INTEGER, -0.3, 3.5)
        -- A name that says something deserves a closer relative to overrule it.
        * if(labels.quality = 'vague', 1, 0.7 * ramp(identity, 0.45, 0.75)) AS score
    FROM rivals JOIN claims USING (claim) JOIN labels USING (label)
    WHERE rivals.quality = 'specific'
        AND claim NOT IN (SELECT claim FROM misfits UNION ALL SELECT claim FROM shortfalls)
        AND claim IN (SELECT claim FROM voters)
        -- One species is enough only to offer an enzyme's name for a blank one, and not for its own second copy.
        AND (rivals.species >= 2 OR rivals.is_experimental
            OR labels.quality = 'vague' AND rivals.is_activity AND NOT has_paralogue)
        AND (labels.quality = 'vague' OR labels.ecs = [] AND CASE labels.quality
            WHEN 'broad' THEN true
            WHEN 'symbol' THEN uses <= 2 AND labels.terms = []
            -- No list holds every phenotype. A lone name without an activity, among enzymes, is probably one.
            ELSE uses = 1 AND rivals.is_activity AND relation = 'conflicts' AND NOT labels.is_activity END)
),
grouped AS (
    SELECT name_id, name, is_name_clear, is_tested, merged(list(accessions)) AS subjects,
        merged(list(relatives))[:20] AS relatives,
        min(identity) AS lowest, max(identity) AS highest, max(species) AS species, max(score) AS score,
        bool_or(has_paralogue) AS has_paralogue,
        min(own_name) AS own_name, min(own_quality) AS own_quality, max((score, ecs))[2] AS ecs
    FROM candidates WHERE score >= if(own_quality = 'vague', 0.08, 0.2)
    GROUP BY name_id, name, is_name_clear, is_tested
)
SELECT 'name_outlier' AS kind, tempered(0.1 + 0.65 * score, is_tested AND own_quality <> 'vague') AS priority,
    format('{} {} {} identical to ''{}'' (from {} species).',
        who(subjects), if(own_name = '', verb(subjects, 'has no name, but is', 'have no name, but are'),
            format('named only ''{}'' {}', own_name, verb(subjects, 'is', 'are'))),
        percents(lowest, highest), name, species) AS summary,
    CASE WHEN is_name_clear THEN name END AS suggested_name,
    CASE WHEN is_name_clear AND ecs <> [] THEN format('Rename, and add EC {}.', listed(ecs)) END AS suggested_action,
    rival_against(is_tested, lowest, species, is_name_clear, has_paralogue)
        || [CASE WHEN own_quality <> 'vague' THEN 'The present name may be cautious on purpose.' END] AS against,
    side(subjects, 'subject', 'subjects') || side(relatives, 'evidence', 'relatives') AS members,
    relatives[:1] AS compared_with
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
