-- One row per doubtful claim, with its rival: the other function that its neighbours vote for, and their name for it.
-- Closer neighbours weigh more, a species votes once for a function, and an experiment counts three times.
CREATE OR REPLACE TEMP TABLE voters AS
SELECT claim, head, species, is_experimental, function, claims.name_id, unhedged, plain, is_hedged, quality, ecs
FROM claims JOIN (SELECT label, function, ecs FROM labels) USING (label) JOIN names USING (name)
WHERE NOT is_fragment AND unit NOT IN (SELECT unit FROM composites WHERE alike < 2);

-- Four closer namesakes put a claim beyond doubt, unless they are all far from the name's home.
CREATE OR REPLACE TEMP TABLE ballots AS
WITH usable AS (FROM neighbours SEMI JOIN voters ON voters.claim = other WHERE relation <> 'silent' AND coverage >= 0.5),
challenged AS (SELECT claim, max(bitscore) AS challenge FROM usable WHERE relation <> 'agrees' GROUP BY claim),
doubtful AS (
    SELECT claim, challenge FROM challenged JOIN usable USING (claim) GROUP BY ALL
    HAVING count(*) FILTER (relation = 'agrees' AND bitscore > challenge) < 4
        OR claim IN (SELECT claim FROM island_claims JOIN islands USING (island) WHERE island <> home)
)
SELECT usable.*, voters.* EXCLUDE (claim),
    (1000 * pow(least(bitscore / challenge, 2), 6) * if(is_experimental, 3, 1) * (1 + ln(len(species))))::INTEGER
        // (1 << least(2 * row_number() OVER (PARTITION BY usable.claim, function, species ORDER BY bitscore DESC, other) - 2, 30)) AS weight
FROM usable JOIN doubtful USING (claim) JOIN voters ON voters.claim = other;

CREATE OR REPLACE TEMP TABLE rivals AS
WITH tallies AS (
    SELECT claim, function, sum(weight) AS weight, len(list_distinct(flatten(list(species)))) AS species,
        bool_or(is_experimental) AS is_experimental,
        [voter[2] FOR voter IN max((bitscore, head), 10)] AS relatives,
        max({bitscore: bitscore, other: other, identity: identity, coverage: coverage, other_coverage: other_coverage,
            relation: relation, ecs: ecs, quality: quality}) AS nearest
    FROM ballots WHERE relation <> 'agrees' GROUP BY claim, function
),
winners AS (
    SELECT *, weight / sum(weight) OVER (PARTITION BY claim) AS unanimity FROM tallies
    QUALIFY row_number() OVER (PARTITION BY claim ORDER BY weight DESC, function) = 1
),
spellings AS (
    SELECT claim, name_id, unhedged, plain, sum(weight) AS weight, count(*) AS voters
    FROM ballots SEMI JOIN winners USING (claim, function) WHERE relation <> 'agrees' GROUP BY ALL
),
wordings AS (
    SELECT claim, sum(weight) AS weight, agreed_name(max((weight, unhedged, plain)), max(voters), sum(voters)) AS name
    FROM spellings GROUP BY claim, name_id
)
SELECT claim, function, species, is_experimental, relatives, unanimity, nearest.*, name,
    -- How well the claim would fit in: 1 if it is as close to the rival as that is to its own namesakes.
    nearest.identity / coalesce(usual_identity, 0.6) AS fit,
    name_weight / weight * unanimity >= 0.6 AND least(nearest.coverage, nearest.other_coverage) >= 0.6 AS is_name_clear
FROM winners JOIN (SELECT claim, max((weight, name))[2] AS name, max(weight) AS name_weight FROM wordings GROUP BY claim) USING (claim)
LEFT JOIN (SELECT claim AS rival_claim, usual_identity FROM island_claims) ON rival_claim = nearest.other;
