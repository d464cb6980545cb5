-- One row per key, with its usual wording; one per label, with its function; and a macro that compares two labels.
-- Names are compared here only, so every detector agrees on what is a synonym and what is a contradiction.

-- A last number that nearly all species share is no isozyme's, so it stays.
CREATE TABLE work.wordings AS
WITH variants AS (
    SELECT name_id, plain, regexp_extract(unhedged[length(plain) + 1:], '^ \d{1,2}\b') AS number,
        count(DISTINCT species) AS votes
    FROM judged JOIN names USING (name) GROUP BY ALL
),
commonest AS (
    SELECT name_id, max({votes: votes, plain: plain, number: number}) AS best, sum(votes) AS uses
    FROM variants GROUP BY name_id
)
SELECT name_id, capitalised(best.plain) || if(best.votes >= 0.9 * uses, best.number, '') AS wording, uses
FROM commonest;

CREATE TABLE work.labels AS
WITH aliases AS (
    SELECT label, list(squeezed(alias)) AS aliases
    FROM (
        SELECT DISTINCT label, unnest(synonyms || includes || contains) AS alias
        FROM judged JOIN entries USING (accession)
    )
    GROUP BY label
)
SELECT label, name_id, ecs, plain, stem_key, subunit, words, terms, topics, uses,
    ecs <> [] OR regexp_matches(plain, 'ase\b') AS is_activity,
    CASE WHEN ecs <> [] AND quality <> 'vague' THEN 'specific'
        -- A phenotype that many species use as a name, like "Large T antigen", has become one.
        WHEN NOT is_activity AND uses <= 2 AND has_phenotype THEN 'vague'
        ELSE quality END AS quality,
    coalesce(aliases, []) AS aliases, squeezed(plain) AS own_alias,
    -- Labels of one function vote together: they have the same EC numbers and subunit or, without numbers, one key.
    dense_rank() OVER (ORDER BY if(ecs = [], key, ecs::VARCHAR || coalesce(subunit, '')))::INTEGER AS function
FROM (SELECT label, name_id, ecs, min(name) AS name FROM judged GROUP BY ALL)
JOIN names USING (name) JOIN wordings USING (name_id) LEFT JOIN aliases USING (label);

-- 'agrees': one function, perhaps in other words. 'conflicts': plainly another. 'differs': another name, no more.
-- 'silent': the other name says nothing on the matter.
CREATE MACRO work.relation(own, other) AS CASE
    WHEN other.quality = 'vague' THEN 'silent'
    WHEN own.name_id = other.name_id THEN 'agrees'
    WHEN own.quality = 'vague' THEN 'differs'
    WHEN own.stem_key = other.stem_key THEN 'differs'
    WHEN list_has_any(own.ecs, other.ecs) THEN 'agrees'
    WHEN list_contains(own.aliases, other.own_alias) OR list_contains(other.aliases, own.own_alias) THEN 'agrees'
    WHEN own.ecs <> [] AND other.ecs <> [] THEN 'conflicts'
    WHEN own.quality = 'broad' AND other.quality = 'specific' THEN 'differs'
    WHEN list_has_all(other.words, own.words) THEN 'agrees'
    WHEN list_has_all(own.words, other.words) THEN if(other.quality = 'specific', 'agrees', 'silent')
    WHEN other.quality <> 'specific' OR own.quality <> 'specific' THEN 'differs'
    WHEN list_has_any(own.topics, other.topics) THEN 'differs'
    -- Terms are looked for inside the other name, which may run them together: "cobalt chelatase".
    WHEN 3 * len([term FOR term IN own.terms IF contains(other.own_alias, term)]) >= len(own.terms) + len(other.terms)
        THEN 'differs'
    ELSE 'conflicts' END;
