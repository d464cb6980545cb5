-- One row per claim, panel and witness that is worth a look: the nearest on each side.
-- A name that is challenged and has few namesakes nearby is also compared with a sample of them, wherever they lie.
CREATE TABLE work.shortlist AS
WITH sided AS (
    SELECT candidates.* EXCLUDE (other_label), relation,
        CASE WHEN relation = 'same' OR readings.activity = other.activity AND panel <> 'automatic' THEN 'namesake'
            WHEN relation = 'silent' THEN 'other' ELSE 'rival' END AS side
    FROM candidates JOIN related('candidates') USING (label, other_label)
    JOIN labels AS other ON other.label = other_label LEFT JOIN readings ON readings.label = candidates.label
),
ranked AS MATERIALIZED (
    SELECT *, row_number() OVER (PARTITION BY claim, panel, side ORDER BY bitscore DESC, other) AS place FROM sided
    QUALIFY place <= if(side = 'other', $relatives_shown, $relatives_kept)
),
tallies AS MATERIALIZED (
    SELECT claim, panel, label, count(*) FILTER (side = 'namesake') AS namesakes,
        coalesce(max(bitscore) FILTER (side <> 'namesake'), 0)
            >= $contention * coalesce(min(bitscore) FILTER (side = 'namesake' AND place <= $depth), 0) AS is_contested,
        NOT is_contested AND max(identity) FILTER (side = 'namesake' AND place = 1) >= $close AS is_plain
    FROM ranked GROUP BY claim, panel, label
),
nearest AS MATERIALIZED (
    SELECT ranked.* EXCLUDE (place), is_contested FROM ranked JOIN tallies USING (claim, panel)
    WHERE NOT is_plain OR place <= if(side = 'namesake', $depth, 1)
),
sampled AS (
    SELECT claim, panel, label, unnest(sample) AS other
    FROM hearings LEFT JOIN tallies USING (claim, panel, label) JOIN bearers USING (label, panel)
    -- An automatic name without any trusted relative has nothing to show for itself either.
    WHERE coalesce(is_contested AND namesakes < $depth, panel = 'trusted' AND NOT is_trusted)
)
FROM nearest
UNION ALL BY NAME
SELECT *, 'namesake' AS side, 'same' AS relation, false AS is_exact, true AS is_contested
FROM sampled ANTI JOIN nearest USING (claim, panel, other) WHERE other <> claim;
