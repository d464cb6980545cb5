-- One row per case, with the evidence for its chosen name, and that name as a curator would enter it.
-- A location, a copy's number and a gene symbol do not carry over from a relative as readily as its function does.
CREATE TABLE work.suggestions AS
WITH backers AS MATERIALIZED (
    SELECT case_id, ballots.name_id = chosen.name_id AS is_bearer, weight, bitscore, ballots.head, ballots.species,
        own.has_species AND len(own.species) = 1 AND list_contains(ballots.species, own.species[1]) AS is_paralogue,
        -- A shorter protein may lack the transit peptide, and a prokaryote has no organelle.
        if(coalesce(own.superkingdom, 'Eukaryota') = 'Eukaryota' AND own.length >= 0.85 * bearer.length, location, '')
            AS location
    FROM chosen_names AS chosen JOIN cases USING (case_id) JOIN ballots USING (claim, function)
    JOIN claims AS own USING (claim) JOIN claims AS bearer ON bearer.claim = other
    JOIN names ON names.name = bearer.name
    WHERE relation <> 'agrees'
),
locations AS (
    SELECT case_id, location FROM backers WHERE is_bearer GROUP BY case_id, location
    QUALIFY 3 * sum(weight) > 2 * sum(sum(weight)) OVER (PARTITION BY case_id)
),
backing AS (
    SELECT case_id, list_unique(flatten(list(species) FILTER (is_bearer))) AS species,
        bool_or(is_paralogue) AS has_paralogue,
        max((is_bearer, bitscore, head))[3] AS nearest,
        list_sort(list_distinct([best[3] FOR best IN max((is_bearer, bitscore, head), 20)])) AS relatives
    FROM backers GROUP BY case_id
),
-- Where the organism numbers its copies of a subunit, one more copy takes the first free number.
renumbered AS (
    SELECT case_id, wording || ' ' || [n FOR n IN range(1, 11) IF NOT list_contains(taken, n)][1] AS free_name
    FROM (
        SELECT case_id, sibling.original AS name_id, own.copy_number, list(sibling.copy_number) AS taken
        FROM chosen_names AS chosen JOIN cases USING (case_id) JOIN claims USING (claim)
        LEFT JOIN copies AS own ON own.name_id = chosen.name_id JOIN organism_names USING (organism, ecs)
        JOIN copies AS sibling
            ON sibling.name_id = organism_names.name_id AND sibling.original = coalesce(own.original, chosen.name_id)
        WHERE chosen.size = 1 GROUP BY ALL
    )
    JOIN wordings USING (name_id) WHERE copy_number IS NULL OR list_contains(taken, copy_number)
),
worded AS (
    SELECT chosen.* EXCLUDE (size, function), wording AS name, CASE
        WHEN free_name IS NOT NULL THEN free_name
        -- A rare gene symbol carries over only to a close relative.
        WHEN uses < 3 AND highest < 0.7 THEN regexp_replace(wording, '(ase) [A-Za-z][a-z]{2}[A-Z]\d?$', '\1')
        ELSE wording END AS carried
    FROM chosen_names AS chosen JOIN wordings USING (name_id) LEFT JOIN renumbered USING (case_id)
)
SELECT * EXCLUDE (carried, location), share > 0.5 AND coverage >= 0.5 AS is_clear,
    hedged(carried, highest) || coalesce(location, '') AS suggestion
FROM worded JOIN backing USING (case_id) LEFT JOIN locations USING (case_id);
