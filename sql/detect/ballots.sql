-- One row per doubtful claim and neighbour that may vote on it, with the weight of the vote.
-- Closer and better aligned neighbours weigh more, an experiment counts three times, and strains count once.
CREATE TABLE work.away_claims AS SELECT claim FROM island_claims JOIN islands USING (island) WHERE island <> home;

CREATE TABLE work.voters AS
WITH best AS (SELECT claim, max(bitscore) FILTER (relation = 'agrees') AS support FROM neighbours GROUP BY claim),
-- A claim that has namesakes, yet is contradicted by two much closer neighbours at home among theirs, may be wrong.
contradicted AS (
    SELECT claim FROM neighbours JOIN best USING (claim) SEMI JOIN island_claims USING (claim)
    WHERE relation = 'conflicts' AND identity >= 0.45 AND least(coverage, other_coverage) >= 0.7
        AND bitscore > 1.4 * coalesce(support, 0) AND (support IS NOT NULL OR claim IN (FROM away_claims))
        AND other NOT IN (FROM away_claims)
    GROUP BY claim HAVING count(*) >= 2
)
SELECT claim, head, claims.species[:50] AS species, len(claims.species) AS species_count, is_experimental,
    hash(claims.species) AS species_key, is_multifunctional, label, function, name_id,
    is_experimental OR claim NOT IN (FROM contradicted) AS has_vote
FROM claims JOIN labels USING (label, name_id)
WHERE NOT is_fragment AND unit NOT IN (FROM rare_composites);

CREATE MACRO work.species_vote(strength, is_first) AS strength // if(is_first, 1, 10);

CREATE TABLE work.ballots AS
WITH usable AS (
    FROM neighbours SEMI JOIN voters AS own USING (claim) SEMI JOIN voters ON voters.claim = other AND has_vote
    WHERE relation <> 'silent' AND coverage >= 0.5
),
challenged AS (SELECT claim, max(bitscore) AS challenge FROM usable WHERE relation <> 'agrees' GROUP BY claim),
-- Four namesakes closer than any other put a claim beyond doubt, unless they are all away from the name's home.
doubtful AS (
    SELECT claim, challenge FROM challenged JOIN usable USING (claim) GROUP BY ALL
    HAVING count(*) FILTER (relation = 'agrees' AND bitscore > challenge) < 4
        OR claim IN (FROM away_claims)
),
cast_votes AS (
    SELECT usable.*, voters.* EXCLUDE (claim), least(bitscore / challenge, 2) AS closeness,
        row_number() OVER (PARTITION BY usable.claim, function, species_key ORDER BY bitscore DESC, other) = 1
            AS is_first
    FROM usable JOIN doubtful USING (claim) JOIN voters ON voters.claim = other
)
-- Weights are integers, so that their sums do not depend on the order of addition.
-- A multifunctional protein speaks only for a claim that has all of its parts.
SELECT *, (
    10000 * closeness ** 6 * other_coverage ** if(is_multifunctional, 10, 2)
    * if(is_experimental, 3, 1) * (1 + ln(species_count))
)::INTEGER AS strength, species_vote(strength, is_first) AS weight
FROM cast_votes;
