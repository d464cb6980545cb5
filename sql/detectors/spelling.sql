-- One row per family and name that some of its entries spell in another way.
-- A search for one spelling misses the others. Where neither spelling is the better, there is nothing to ask for.
INSERT INTO proposals BY NAME
WITH usual AS (FROM spellings WHERE rank_in_name = 1),
pairs AS (
    SELECT variant.family, variant.text, variant.bearers, variant.is_trusted, usual.text AS usual_text,
        false AS is_misspelt
    FROM spellings AS variant JOIN usual USING (family, letters)
    WHERE variant.oddities > usual.oddities OR variant.is_trusted < usual.is_trusted
        OR usual.species_count > $agreement * (usual.species_count + variant.species_count)
    UNION ALL
    SELECT variant.family, variant.text, variant.bearers, variant.is_trusted, usual.text, true
    FROM spellings AS variant JOIN usual ON usual.family = variant.family AND usual.rank_in_family <= $usual_spellings
    WHERE CASE WHEN variant.support < usual.support AND abs(length(variant.letters) - length(usual.letters)) <= 1
        AND (variant.ec_numbers = [] OR usual.ec_numbers = [] OR list_has_any(variant.ec_numbers, usual.ec_numbers))
        THEN damerau_levenshtein(variant.letters, usual.letters) = 1 END
),
checked AS MATERIALIZED (
    FROM pairs WHERE NOT is_misspelt OR is_slip(text, usual_text)
    QUALIFY row_number() OVER (PARTITION BY family, text ORDER BY is_misspelt DESC, usual_text) = 1
),
edited AS (
    SELECT family, usual_text, text, is_misspelt, is_trusted, bearer.accession AS accession,
        respelt(bearer.name, usual_text) AS new_name
    FROM (SELECT *, unnest(bearers) AS bearer FROM checked)
),
grouped AS (
    SELECT family, usual_text AS text, list(accession ORDER BY accession) AS subjects,
        list({accession: accession, new_name: new_name}) AS edits,
        CASE WHEN min(new_name) = max(new_name) THEN min(new_name) END AS shared_name,
        list_sort(list(DISTINCT quoted(edited.text))) AS variants, bool_or(is_misspelt) AS is_misspelt,
        bool_or(is_trusted) AS is_curated
    FROM edited GROUP BY family, usual_text
)
-- A slip of the pen is wrong. A hyphen, a space or a capital is a matter of taste, which a curator may share.
SELECT 'spelling' AS kind, if(is_misspelt, $slip_chance, $taste_chance * if(is_curated, $curated_discount, 1))
    AS priority,
    format('{} {} {} where {} of the same family {} {}.', who(subjects), verb(subjects, 'has', 'have'),
        listed(variants),
        verb(bearers, bearers[1].accession, 'others'), verb(bearers, 'has', 'have'), quoted(text)) AS summary,
    shared_name AS suggested_name,
    CASE WHEN shared_name IS NULL THEN format('Write {} in each name.', quoted(text)) END AS suggested_action,
    [
        caveat(len(bearers) < len(subjects), 'The proposed spelling is the rarer one in this family.'),
        caveat(is_curated AND NOT is_misspelt, 'The present spelling is a curator''s, and may be the newer one.')
    ] AS against,
    side(subjects, 'subject', 'variant spelling')
        || side([bearer.accession FOR bearer IN bearers[:20]], 'evidence', 'usual spelling') AS members,
    edits, [bearers[1].accession] AS compared_with
FROM grouped JOIN spellings USING (family, text);
