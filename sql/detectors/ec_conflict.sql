-- One row per name and EC number that its nearest namesakes do not share, and per number that ENZYME has retired.
-- A missing, partial or additional number contradicts nothing.
INSERT INTO proposals BY NAME
WITH numbered AS (
    SELECT accession, claim, stated, species, trust, (judged.key, number, location) AS isozyme
    FROM judged JOIN parsed_names USING (name) WHERE stated <> []
    QUALIFY min(stated) OVER (PARTITION BY judged.key) <> max(stated) OVER (PARTITION BY judged.key)
),
near AS (
    SELECT claim, list(other) || [claim] AS others FROM relatives JOIN rulings USING (claim, panel)
    WHERE verdict = 'supported' AND identity >= $distant GROUP BY claim
),
tallied AS (
    SELECT own.accession, own.stated AS numbers, other.stated AS usual, list(other.accession) AS namesakes,
        count(DISTINCT other.species) + $established * bool_or(other.trust = 'experimental')::INTEGER AS support
    FROM numbered AS own JOIN (SELECT claim, unnest(list_distinct(others)) AS other_claim FROM near) USING (claim)
    -- Isozymes, and the forms of other compartments, may well differ.
    JOIN numbered AS other ON other.claim = other_claim AND other.isozyme = own.isozyme
    GROUP BY ALL
),
conflicts AS (
    SELECT *, support / sum(support) OVER (PARTITION BY accession) AS share FROM tallied
    QUALIFY share >= $agreement AND NOT list_has_any(numbers, usual)
),
grouped AS (
    SELECT numbers, usual, trust, min(name) AS name, list(accession ORDER BY accession) AS subjects,
        min(share) AS share, merged(list(namesakes))[:$relatives_kept] AS namesakes,
        list_filter(usual, lambda ec: string_split(ec, '.')[:3] = string_split(numbers[1], '.')[:3]) AS alike
    FROM conflicts JOIN judged USING (accession) GROUP BY key, numbers, usual, trust
)
SELECT 'ec_conflict' AS kind, $ec_chance * share * trust_discount(trust) AS priority,
    format('{} named {} {} EC {}, but {} nearest namesakes have EC {}.', who(subjects), quoted(name),
        verb(subjects, 'has', 'have'), listed(numbers), verb(subjects, 'its', 'their'), listed(usual)) AS summary,
    [
        if_tested(trust),
        caveat(usual[1] IN alike, 'Only the last place differs, which may be a real change of substrate or cofactor.'),
        'The number may be right, and the name too general.'
    ] AS against,
    side(subjects, 'subject', 'EC ' || listed(numbers))
        || side(namesakes, 'evidence', 'EC ' || listed(usual)) AS members,
    -- Namesakes with more numbers may have a part that these entries lack, so only the like activity is offered.
    if(len(usual) <= len(numbers), usual, nullif(alike, [])) AS new_ec_numbers, namesakes[:1] AS compared_with
FROM grouped;

INSERT INTO proposals BY NAME
WITH retired AS (
    -- Where a number was split up, the nearest namesake tells which part applies.
    SELECT entry.accession, entry.ec_numbers, ec_number, successors,
        coalesce(nullif(list_intersect(successors, namesake.ec_numbers), []), successors) AS heirs,
        len(heirs) <= 1 AS is_settled
    FROM (SELECT accession, ec_numbers, unnest(ec_numbers) AS ec_number FROM entries) AS entry
    JOIN enzymes USING (ec_number) JOIN judged USING (accession) LEFT JOIN rulings USING (claim)
    LEFT JOIN known_entries AS namesake ON namesake.accession = own.best.relative AND own.best.identity >= $distant
    WHERE (is_deleted OR successors <> []) AND verdict IS DISTINCT FROM 'conflicts'
),
-- Each edit has all of an entry's transfers, so that accepting two of them loses neither.
renumbered AS (
    SELECT accession, is_settled, list_distinct(
        list_filter(any_value(ec_numbers), lambda ec: NOT list_contains(list(ec_number), ec)) || flatten(list(heirs)))
            AS new_numbers
    FROM retired GROUP BY accession, is_settled
),
grouped AS (
    SELECT ec_number, successors, is_settled, list(accession ORDER BY accession) AS subjects,
        list({accession: accession, new_ec_numbers: new_numbers}) FILTER (is_settled) AS edits
    FROM retired JOIN renumbered USING (accession, is_settled) GROUP BY ec_number, successors, is_settled
)
SELECT 'ec_conflict' AS kind, $retired_chance AS priority,
    side(subjects, 'subject', 'EC ' || ec_number) AS members, edits,
    format('{} {} EC {}, which ENZYME has {}.', who(subjects), verb(subjects, 'has', 'have'), ec_number,
        if(successors = [], 'deleted', 'transferred to EC ' || listed(successors))) AS summary,
    caveat(NOT is_settled, 'Choose the successor that fits each entry.') AS suggested_action
FROM grouped;
