-- One row per family, name and EC number that contradicts the number of its namesakes there.
-- A missing, partial or additional number contradicts nothing.
CREATE TABLE work.numbered_namesakes AS
SELECT family, name_id, numbers, min(plain) AS name, list(DISTINCT unhedged || location) AS full_names,
    list_sort(list(accession)) AS accessions, count(DISTINCT species) AS species,
    bool_or(is_experimental) AS is_experimental, listed(numbers) AS shown,
    string_split(numbers[1], '.')[:3] AS subclass,
    [regexp_replace(number || '.', '-.*', '') FOR number IN numbers] AS prefixes
FROM judged JOIN names USING (name, name_id) JOIN sequence_families USING (seq_id)
JOIN (SELECT accession, list_sort(ec_numbers) AS numbers FROM entries WHERE ec_numbers <> []) USING (accession)
WHERE quality <> 'vague' AND (quality = 'specific' OR ecs <> []) AND accession NOT IN (FROM misfit_entries)
GROUP BY family, name_id, numbers;

INSERT INTO proposals BY NAME
WITH usual AS (
    FROM numbered_namesakes
    QUALIFY row_number() OVER (PARTITION BY family, name_id ORDER BY is_experimental DESC, species DESC, numbers) = 1
),
conflicts AS (
    SELECT odd.*, usual.accessions AS namesakes, usual.shown AS usual_shown, odd.subclass = usual.subclass AS is_close,
        (usual.species + 2 * usual.is_experimental::INTEGER) / odd.species AS majority
    FROM numbered_namesakes AS odd JOIN usual USING (family, name_id)
    WHERE odd.numbers <> usual.numbers AND list_has_any(odd.full_names, usual.full_names)
        AND NOT list_contains(flatten([
            [starts_with(a, b) OR starts_with(b, a) FOR b IN usual.prefixes] FOR a IN odd.prefixes
        ]), true)
)
SELECT 'ec_conflict' AS kind,
    tempered(0.3 + if(is_close, 0.3, 0.5) * ramp(majority, 1, 8), is_experimental) AS priority,
    format('{} named {} {} EC {}, but {} of that name and family {} EC {}.',
        who(accessions), quoted(name), verb(accessions, 'has', 'have'), shown,
        others(len(namesakes)), verb(namesakes, 'has', 'have'), usual_shown) AS summary,
    CASE WHEN majority >= 2 AND NOT is_experimental
        THEN format('Set the EC number to {}, or make the name tell the two apart.', usual_shown) END
            AS suggested_action,
    [
        experiment_against(is_experimental),
        CASE WHEN majority < 2 THEN 'Neither number has a clear majority.' END,
        CASE WHEN is_close THEN 'Only the last place differs, which may be a real change of substrate or cofactor.' END
    ] AS against,
    side(accessions, 'subject', 'EC ' || shown) || side(namesakes[:20], 'evidence', 'EC ' || usual_shown) AS members,
    namesakes[:1] AS compared_with
FROM conflicts;
