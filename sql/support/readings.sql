-- One row per name of an activity that no trusted entry bears, and function of a relative that it may mean.
-- Words alone mislead, and so does the nearest relative alone, so both count. The likeliest is its reading.
CREATE TABLE work.reading_options AS
WITH heard AS (
    SELECT DISTINCT meant.label FROM synonymous_labels AS meant JOIN witnesses ON witnesses.label = other_label
    WHERE panel = 'trusted'
),
unheard AS (FROM labels ANTI JOIN heard USING (label) WHERE quality = 'specific' AND ecs = [] AND is_activity),
met AS (
    SELECT label, other_label, max(closeness) AS closeness
    FROM (
        SELECT label, other_label, identity * bitscore / max(bitscore) OVER (PARTITION BY claim) AS closeness
        FROM candidates SEMI JOIN unheard USING (label) WHERE panel = 'trusted'
    )
    GROUP BY label, other_label
),
compared AS (
    SELECT own.label, other.activity, max(closeness) AS closeness,
        max(name_likeness(own.name, list_append(other.other_names, other.name))) AS likeness
    FROM met JOIN unheard AS own USING (label) JOIN labels AS other ON other.label = other_label
    WHERE other.quality = 'specific'
    GROUP BY own.label, other.activity HAVING likeness IS NOT NULL
)
SELECT label, activity, odds / sum(odds) OVER (PARTITION BY label) AS chance
FROM (SELECT *, ceil(1e3 * exp((likeness ** 2 + $closeness_weight * closeness) / $reading_spread))::HUGEINT AS odds
    FROM compared);

CREATE TABLE work.readings AS
FROM reading_options QUALIFY row_number() OVER (PARTITION BY label ORDER BY chance DESC, activity) = 1;
