-- One row per place that matches $text: by identifier, as a class of EC numbers, or by its words.
-- The kinds take turns to fill $limit, so that a thousand entries do not crowd out their family.
WITH named AS (
    FROM identify_places($text)
),
found AS (
    SELECT *, -1 AS inexact_words FROM named
    UNION ALL
    SELECT *, 0 FROM places WHERE kind = 'ec' AND starts_with(id, $ec_class)
    UNION ALL
    FROM search_places($text) WHERE $ec_class IS NULL
),
ranked AS (
    SELECT *, row_number() OVER (
        PARTITION BY kind ORDER BY inexact_words, lower(name) != lower($text), size DESC, strlen(name), place_no
    ) AS turn
    FROM found
    WHERE inexact_words < 0 OR place_no NOT IN (SELECT place_no FROM named)
    QUALIFY turn <= $limit
)
SELECT kind, id, name, size
FROM (FROM ranked ORDER BY inexact_words >= 0, turn, list_position($kinds, kind) LIMIT $limit)
ORDER BY inexact_words, list_position($kinds, kind), turn
