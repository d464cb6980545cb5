-- One row per label, with its function, and a macro that compares two labels.
-- Names are compared here only, so every detector agrees on what is a synonym and what is a contradiction.

-- The synonym "Hexokinase-4" makes a glucokinase a hexokinase, of whatever number.
CREATE MACRO work.alias_key(name) AS regexp_replace(squeezed(name), 'ase\d+$', 'ase');

CREATE TABLE work.labels AS
WITH aliases AS (
    SELECT label, list(alias_key(alias)) AS aliases
    FROM (
        SELECT DISTINCT label, unnest(synonyms || includes || contains) AS alias
        FROM judged JOIN entries USING (accession)
    )
    GROUP BY label
),
originals AS (SELECT DISTINCT name_id AS original, subunit AS original_subunit FROM names)
SELECT label, name_id, ecs, plain, stem_key, subunit, words, word_bits, terms, topics, uses, admits_ignorance,
    ecs <> [] OR regexp_matches(plain, 'ase\b') AS is_activity,
    CASE WHEN ecs <> [] AND quality <> 'vague' THEN 'specific'
        -- A phenotype that many species use as a name, like "Large T antigen", has become one.
        WHEN NOT is_activity AND uses <= 2 AND has_phenotype THEN 'vague'
        ELSE quality END AS quality,
    coalesce(aliases, []) AS aliases, alias_key(plain) AS own_alias,
    -- Labels of one function vote together: they have the same EC numbers and subunit or, without numbers, one key.
    dense_rank() OVER (ORDER BY ecs, if(ecs = [], original::VARCHAR, original_subunit))::INTEGER AS function
FROM (
    SELECT label, name_id, ecs, min(name) AS name, coalesce(original, name_id) AS original
    FROM judged LEFT JOIN copies USING (name_id) GROUP BY ALL
)
JOIN names USING (name, name_id) JOIN wordings USING (name_id) JOIN originals USING (original)
LEFT JOIN aliases USING (label);

-- Comparing lists is slow, and one bit for each word rules out nearly all pairs.
CREATE MACRO work.has_words_of(own, other) AS
    own.word_bits & other.word_bits = other.word_bits AND list_has_all(own.words, other.words);

-- 'agrees': one function, perhaps in other words. 'conflicts': plainly another. 'differs': another name, no more.
-- 'silent': the other name says nothing on the matter.
CREATE MACRO work.relation(own, other) AS CASE
    WHEN other.quality = 'vague' THEN 'silent'
    WHEN own.name_id = other.name_id THEN 'agrees'
    WHEN own.quality = 'vague' THEN 'differs'
    WHEN own.function = other.function THEN 'agrees'
    WHEN own.stem_key = other.stem_key THEN 'differs'
    WHEN list_has_any(own.ecs, other.ecs) THEN 'agrees'
    WHEN list_contains(own.aliases, other.own_alias) OR list_contains(other.aliases, own.own_alias) THEN 'agrees'
    WHEN own.ecs <> [] AND other.ecs <> [] THEN 'conflicts'
    WHEN own.quality = 'broad' AND other.quality = 'specific' THEN 'differs'
    WHEN has_words_of(other, own) THEN 'agrees'
    WHEN has_words_of(own, other) THEN if(other.quality = 'specific', 'agrees', 'silent')
    WHEN other.quality <> 'specific' OR own.quality <> 'specific' THEN 'differs'
    WHEN list_has_any(own.topics, other.topics) THEN 'differs'
    -- Terms are looked for inside the other name, which may run them together: "cobalt chelatase".
    WHEN 3 * len([term FOR term IN own.terms IF contains(other.own_alias, term)]) >= len(own.terms) + len(other.terms)
        THEN 'differs'
    ELSE 'conflicts' END;
