-- One row per claim and panel: its namesakes, its strongest rival function, and what else is near.
-- Verdicts, summaries and pictures are all made from these rows.
CREATE TABLE work.evidence AS
WITH near AS MATERIALIZED (
    SELECT claim, panel, function, best.bitscore, max(best.bitscore) OVER heard AS top,
        row_number() OVER (heard ORDER BY function = 0, votes DESC, best.bitscore DESC, function) AS place,
        struct_pack(function, best, support, unrelated_share, members, has_paralogue,
            share := votes / greatest(sum(round(1e9 * votes)) OVER heard / 1e9, 1e-9)) AS side
    FROM functions_near('testimony') WINDOW heard AS (PARTITION BY claim, panel)
),
rivals AS (
    SELECT claim, panel, any_value(side) FILTER (place = 1) AS rival,
        max(bitscore) FILTER (place > 1) AS third_bitscore,
        count(*) FILTER (bitscore >= $contention * top) AS crowd
    FROM near WHERE function <> 0 GROUP BY claim, panel
),
-- An automatic name that says nothing is no sign that the function is unknown. A curated one is.
rest AS (
    SELECT claim, panel, max(struct_pack(bitscore, relative, identity, coverage)) FILTER (bitscore > 0) AS nearest,
        max(bitscore) FILTER (side = 'other' AND panel <> 'automatic') AS silent_bitscore,
        count(*) FILTER (side = 'rival') AS dissenters
    FROM testimony GROUP BY claim, panel
)
SELECT claim, panel, own, rival, nearest, dissenters, greatest(third_bitscore, silent_bitscore, 0) AS third_bitscore,
    coalesce(crowd, 0) AS crowd
FROM rest LEFT JOIN rivals USING (claim, panel)
LEFT JOIN (SELECT claim, panel, side AS own FROM near WHERE function = 0) USING (claim, panel);
