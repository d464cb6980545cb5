-- One row per doubtful claim, with its rival: the other function that its neighbours vote for, and their name for it.
-- Misannotations and name outliers are both judged against this.
CREATE TABLE work.rivals AS
WITH opposed AS (FROM ballots WHERE relation <> 'agrees'),
tallies AS (
    SELECT claim, function, sum(weight) AS weight, list_distinct(flatten(list(species))) AS species,
        bool_or(is_experimental) AS is_experimental, [voter[2] FOR voter IN max((bitscore, head), 10)] AS relatives,
        max({bitscore: bitscore, other: other, identity: identity, coverage: coverage,
            other_coverage: other_coverage, relation: relation, other_label: label}) AS nearest
    FROM opposed GROUP BY claim, function
),
winners AS (
    SELECT *, weight / greatest(sum(weight) OVER (PARTITION BY claim), 1) AS unanimity FROM tallies
    QUALIFY row_number() OVER (PARTITION BY claim ORDER BY weight DESC, function) = 1
),
name_tallies AS (
    SELECT claim, name_id, sum((weight * other_coverage ** 3)::INTEGER) AS weight,
        max(least(coverage, other_coverage)) AS coverage
    FROM opposed SEMI JOIN winners USING (claim, function) GROUP BY ALL
),
lone_species AS (
    SELECT claim, species[1] AS lone FROM claims WHERE len(species) = 1 AND NOT starts_with(species[1], 'unit ')
),
-- A species that already has the one protein of some name is unlikely to have it twice.
taken AS (
    SELECT DISTINCT species AS lone, name_id, true AS is_taken FROM judged JOIN names USING (name) WHERE unhedged = plain
),
-- Of the names for that function, one that several species use beats one coined for a single gene, whose symbol goes.
named AS (
    SELECT claim, max({
        weight: weight * least(uses, 4) ** 2 * if(is_taken, 0.2, 1),
        name: if(uses < 3, regexp_replace(wording, '(ase) [A-Za-z][a-z]{2}[A-Z]\d?$', '\1'), wording),
        coverage: coverage
    }) AS best
    FROM name_tallies JOIN wordings USING (name_id)
    LEFT JOIN lone_species USING (claim) LEFT JOIN taken USING (lone, name_id)
    GROUP BY claim
)
SELECT claim, function, len(species) AS species, is_experimental, relatives, unanimity, nearest.*,
    ecs, quality, is_activity, stem_key, terms, best.name, unanimity > 0.5 AND best.coverage >= 0.6 AS is_name_clear,
    coalesce(list_contains(species, lone), false) AS has_paralogue,
    -- How well the claim would fit in: 1 if it is as close to the rival as that is to its own namesakes.
    nearest.identity / coalesce(usual_identity, 0.6) AS fit
FROM winners JOIN named USING (claim) LEFT JOIN lone_species USING (claim)
JOIN (SELECT label, ecs, quality, is_activity, stem_key, terms FROM labels) ON label = nearest.other_label
LEFT JOIN (SELECT claim AS rival_claim, usual_identity FROM island_claims) ON rival_claim = nearest.other;
