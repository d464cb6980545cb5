-- One row per family, name and EC number that contradicts the number of most of its namesakes there.
-- A missing, partial or additional number contradicts nothing.
CREATE OR REPLACE TEMP MACRO ec_prefix(ec) AS regexp_replace(ec || '.', '-.*', '');
CREATE OR REPLACE TEMP MACRO same_subclass(a, b) AS string_split(a, '.')[:3] = string_split(b, '.')[:3];

INSERT INTO proposals BY NAME
WITH numbered AS (
    SELECT family, name_id, list_sort(ec_numbers) AS ec_numbers, min(plain) AS name, list_sort(list(accession)) AS accessions,
        count(DISTINCT species) AS species, bool_or(is_experimental) AS is_experimental, list(DISTINCT unhedged) AS full_names
    FROM judged JOIN names USING (name) JOIN sequence_families USING (seq_id)
    JOIN (SELECT accession, ec_numbers FROM entries WHERE ec_numbers <> []) USING (accession)
    WHERE quality = 'specific' AND accession NOT IN (SELECT unnest(accessions) FROM misfits JOIN claims USING (claim))
    GROUP BY family, name_id, list_sort(ec_numbers)
),
usual AS (
    FROM numbered QUALIFY row_number() OVER (PARTITION BY family, name_id ORDER BY is_experimental DESC, species DESC, ec_numbers) = 1
)
SELECT 'ec_conflict' AS kind,
    tempered(0.3 + if(same_subclass(odd.ec_numbers[1], usual.ec_numbers[1]), 0.3, 0.5) * ramp((usual.species + 2 * usual.is_experimental::INTEGER) / odd.species, 1, 8), odd.is_experimental) AS priority,
    format('{} named ''{}'' {} EC {}, but {} of that name and family {} EC {}.',
        who(odd.accessions), odd.name, verb(odd.accessions, 'has', 'have'), listed(odd.ec_numbers),
        others(len(usual.accessions)), verb(usual.accessions, 'has', 'have'), listed(usual.ec_numbers)) AS summary,
    CASE WHEN NOT odd.is_experimental AND (usual.species >= 2 * odd.species OR usual.is_experimental)
        THEN format('Set the EC number to {}, or make the name tell the two apart.', listed(usual.ec_numbers)) END AS suggested_action,
    [
        experiment_against(odd.is_experimental),
        CASE WHEN usual.species < 2 * odd.species THEN 'Neither number has a clear majority.' END,
        CASE WHEN same_subclass(odd.ec_numbers[1], usual.ec_numbers[1])
            THEN 'The numbers differ only in the last place, which may be a real difference of substrate or cofactor.' END
    ] AS against,
    side(odd.accessions, 'subject', 'EC ' || listed(odd.ec_numbers)) || side(usual.accessions[:20], 'evidence', 'EC ' || listed(usual.ec_numbers))
        AS members,
    usual.accessions[:1] AS compared_with
FROM numbered AS odd JOIN usual USING (family, name_id)
WHERE list_has_any(odd.full_names, usual.full_names) AND NOT list_bool_or(flatten([
    [starts_with(ec_prefix(a), ec_prefix(b)) OR starts_with(ec_prefix(b), ec_prefix(a)) FOR b IN usual.ec_numbers] FOR a IN odd.ec_numbers
]));
