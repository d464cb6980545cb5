-- One row per doubtful claim, with its rival: the other function that its neighbours vote for, and their name for it.
-- Closer neighbours weigh more, a species votes once for a function, and an experiment counts three times.
CREATE OR REPLACE TEMP TABLE voters AS
WITH best AS (SELECT claim, max(bitscore) FILTER (relation = 'agrees') AS support FROM neighbours GROUP BY claim),
-- A claim that several much closer neighbours contradict, though it has namesakes, may be wrong itself. It gets no vote.
contradicted AS (
    SELECT claim FROM neighbours JOIN best USING (claim) JOIN island_claims USING (claim) JOIN islands USING (island)
    WHERE relation = 'conflicts' AND identity >= 0.45 AND least(coverage, other_coverage) >= 0.7
        AND bitscore > 1.4 * coalesce(support, 0) AND (support IS NOT NULL OR island <> home)
    GROUP BY claim HAVING count(*) >= 2
)
SELECT claim, head, species[:50] AS species, len(claims.species) AS own_species, is_experimental, function, name_id, quality, ecs, is_activity,
    is_experimental OR claim NOT IN (FROM contradicted) AS has_vote
FROM claims JOIN labels USING (label, name_id)
WHERE NOT is_fragment AND unit NOT IN (FROM rare_composites);

-- Four closer namesakes put a claim beyond doubt, unless they are all far from the name's home.
CREATE OR REPLACE TEMP TABLE ballots AS
WITH usable AS (FROM neighbours SEMI JOIN voters ON voters.claim = other AND has_vote WHERE relation <> 'silent' AND coverage >= 0.5),
challenged AS (SELECT claim, max(bitscore) AS challenge FROM usable WHERE relation <> 'agrees' GROUP BY claim),
doubtful AS (
    SELECT claim, challenge FROM challenged JOIN usable USING (claim) GROUP BY ALL
    HAVING count(*) FILTER (relation = 'agrees' AND bitscore > challenge) < 4
        OR claim IN (SELECT claim FROM island_claims JOIN islands USING (island) WHERE island <> home)
)
SELECT usable.*, voters.* EXCLUDE (claim),
    (1000 * pow(least(bitscore / challenge, 2), 6) * pow(other_coverage, 2) * if(is_experimental, 3, 1) * (1 + ln(own_species)))::INTEGER
        // (1 << least(2 * row_number() OVER (PARTITION BY usable.claim, function, species ORDER BY bitscore DESC, other) - 2, 30)) AS weight
FROM usable JOIN doubtful USING (claim) JOIN voters ON voters.claim = other;

CREATE OR REPLACE TEMP TABLE rivals AS
WITH tallies AS (
    SELECT claim, function, sum(weight) AS weight, list_distinct(flatten(list(species))) AS species,
        bool_or(is_experimental) AS is_experimental,
        [voter[2] FOR voter IN max((bitscore, head), 10)] AS relatives,
        max({bitscore: bitscore, other: other, identity: identity, coverage: coverage, other_coverage: other_coverage,
            relation: relation, ecs: ecs, quality: quality, is_activity: is_activity}) AS nearest
    FROM ballots WHERE relation <> 'agrees' GROUP BY claim, function
),
winners AS (
    SELECT *, weight / sum(weight) OVER (PARTITION BY claim) AS unanimity FROM tallies
    QUALIFY row_number() OVER (PARTITION BY claim ORDER BY weight DESC, function) = 1
),
name_tallies AS (
    SELECT claim, name_id, sum(weight) AS weight, max(least(coverage, other_coverage)) AS coverage
    FROM ballots SEMI JOIN winners USING (claim, function) WHERE relation <> 'agrees' GROUP BY ALL
),
-- Of the names for that function, one that several species use beats one coined for a single gene, whose symbol goes.
named AS (
    SELECT claim, max((weight * least(uses, 4) ** 2,
        if(uses < 3, regexp_replace(wording, '(ase) [A-Z][a-z]{2}[A-Z]$', '\1'), wording), coverage)) AS best
    FROM name_tallies JOIN wordings USING (name_id) GROUP BY claim
)
SELECT claim, function, len(winners.species) AS species, is_experimental, relatives, unanimity,
    len(own_species) = 1 AND list_contains(winners.species, own_species[1]) AND NOT starts_with(own_species[1], 'unit ') AS has_paralogue,
    nearest.*, best[2] AS name,
    -- How well the claim would fit in: 1 if it is as close to the rival as that is to its own namesakes.
    nearest.identity / coalesce(usual_identity, 0.6) AS fit,
    unanimity >= 0.55 AND best[3] >= 0.6 AS is_name_clear
FROM winners JOIN named USING (claim) JOIN (SELECT claim, species[:2] AS own_species FROM claims) USING (claim)
LEFT JOIN (SELECT claim AS rival_claim, usual_identity FROM island_claims) ON rival_claim = nearest.other;
