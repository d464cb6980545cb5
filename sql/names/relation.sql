-- A macro for the relation of each pair (label, other_label) in a table. Names are compared only here.
-- `differs` may be a synonym. `narrows` adds a word or a cofactor, and has another EC number. `silent` says too little.
CREATE MACRO work.related(pairs) AS TABLE
WITH compared AS MATERIALIZED (
    SELECT own, other, if(own.key = other.key OR [own.quality, other.quality] <> ['specific', 'specific'], NULL,
        compare_names(own.name, other.name)) AS wording
    FROM (SELECT DISTINCT label, other_label FROM query_table(pairs))
    JOIN labels AS own USING (label) JOIN labels AS other ON other.label = other_label
)
SELECT own.label, other.label AS other_label, CASE
    WHEN other.quality <> 'specific' THEN 'silent'
    WHEN own.quality <> 'specific' THEN 'differs'
    WHEN own.key = other.key
        THEN if(own.number <> other.number AND '' NOT IN (own.number, other.number), 'conflicts', 'same')
    WHEN wording = 'sibling' THEN 'conflicts'
    WHEN wording = 'equal' AND own.number = other.number OR list_has_any(own.ecs, other.ecs) THEN 'same'
    WHEN list_contains(own.aliases, other.key) OR list_contains(other.aliases, own.key) THEN 'same'
    -- A name that only leaves something out is not wrong, unless its own number says so.
    WHEN wording = 'implied' AND NOT own.is_stated THEN 'same'
    WHEN own.ecs <> [] AND other.ecs <> [] THEN if(wording IN ('equal', 'implied', 'cofactor'), 'narrows', 'conflicts')
    WHEN wording IN ('equal', 'implied', 'cofactor') OR list_has_any(own.symbols, other.genes) THEN 'same'
    WHEN wording = 'implies' THEN if(other.ecs = [], 'silent', 'differs')
    WHEN wording = 'unlike' THEN 'conflicts'
    ELSE 'differs' END AS relation
FROM compared;
