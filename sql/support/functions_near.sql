-- A macro that gives one row per claim, panel and function near it. The claim's own function is 0.
-- Its support is the mean of its best few independent scores, which one misnamed relative cannot sway.
CREATE MACRO work.functions_near(near) AS TABLE
WITH sources AS (
    SELECT claim, panel, if(side = 'namesake', 0, function) AS borne, bitscore, relative, other, other_label, identity,
        coverage, relative_coverage, relation, is_paralogue
    FROM query_table(near) WHERE side <> 'other'
    QUALIFY row_number() OVER (PARTITION BY claim, panel, borne, source ORDER BY bitscore DESC, relative) = 1
),
ranked AS (
    SELECT *, row_number() OVER (PARTITION BY claim, panel, borne ORDER BY bitscore DESC, relative) AS place,
        -- A relative of another length has a domain more or less, and so may have another function.
        bitscore * least(coverage, relative_coverage) / greatest(coverage, relative_coverage) AS fit,
        max(if(bitscore > 0, fit, 0)) OVER (PARTITION BY claim, panel) AS top_fit,
        max(if(bitscore > 0, identity * coverage, 0)) OVER (PARTITION BY claim, panel) AS top_identity
    FROM sources
)
SELECT claim, panel, borne AS function,
    any_value(struct_pack(bitscore, relative, other, other_label, identity, coverage, relative_coverage, relation))
        FILTER (place = 1) AS best,
    bool_or(is_paralogue AND bitscore > 0) AS has_paralogue,
    total(if(place <= $depth, bitscore, 0)) / least(count(*), $depth) AS support,
    avg((bitscore = 0)::INTEGER) FILTER (place <= $depth) AS unrelated_share,
    count(*) FILTER (bitscore > 0) AS sources,
    coalesce(list(relative ORDER BY place) FILTER (bitscore > 0), []) AS members,
    total(if(bitscore > 0, ballot(fit / top_fit, top_identity), 0)) AS votes
FROM ranked GROUP BY claim, panel, borne;
