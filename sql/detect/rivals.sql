-- One row per doubtful claim, with its rival: the other function that its neighbours vote for.
-- Misannotations and name outliers are both judged against this.
CREATE TABLE work.rivals AS
WITH opposed AS NOT MATERIALIZED (FROM ballots WHERE relation <> 'agrees'),
winners AS (
    SELECT claim, arg_max(function, ranking(weight, -function)) AS function,
        max(weight) / greatest(sum(weight), 1) AS unanimity
    FROM (SELECT claim, function, sum(weight) AS weight FROM opposed GROUP BY ALL) GROUP BY claim
),
backed AS (
    SELECT claim, function, unanimity, list_unique(flatten(list(species))) AS species,
        bool_or(is_experimental) AS is_experimental, arg_max(other, ranking(bitscore, other)) AS other
    FROM winners JOIN opposed USING (claim, function) GROUP BY ALL
)
SELECT backed.*, bitscore, identity, coverage, other_coverage, relation, other_label, ecs, quality, is_activity,
    -- How well the claim would fit in: 1 if it is as close to the rival as that is to its own namesakes.
    identity / coalesce(usual_identity, 0.6) AS fit
FROM backed JOIN opposed USING (claim, other) JOIN labels ON labels.label = other_label
LEFT JOIN island_claims ON island_claims.claim = other;
