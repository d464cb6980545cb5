-- One row per claim of a case and name that its neighbours offer, with the claim's votes for that name.
-- Functions compete in `rivals`. Here wordings do, which also differ by isozyme, gene symbol and habit of the clade.
CREATE TABLE work.offered_names AS
-- A species votes once for each name, and an entry that is accused itself hardly at all.
WITH votes AS (
    SELECT *, strength // if(other IN (SELECT claim FROM misfits), 100, 1) AS vote,
        row_number() OVER (PARTITION BY claim, name_id, species_key ORDER BY bitscore DESC, other) AS place
    FROM ballots SEMI JOIN cases USING (claim) WHERE relation <> 'agrees'
)
SELECT claim, name_id, sum(species_vote(vote, place = 1)) AS weight,
    max(least(coverage, other_coverage)) AS coverage, max(identity) AS identity,
    arg_max(label, ranking(bitscore, other)) AS label
FROM votes GROUP BY claim, name_id;

-- The names that each organism gives to the offered activities. "Enolase 1" leaves room for another enolase.
CREATE TABLE work.organism_names AS
SELECT organism, ecs, name_id, bool_or(unhedged = plain) AS is_sole
FROM judged JOIN names USING (name, name_id)
WHERE ecs <> [] AND ecs IN (SELECT ecs FROM labels SEMI JOIN offered_names USING (label))
    AND accession NOT IN (FROM misfit_entries)
GROUP BY ALL;

CREATE TABLE work.candidate_names AS
WITH siblings AS MATERIALIZED (
    SELECT claim, offered.name_id, ecs, sibling.name_id AS sibling, is_sole
    FROM offered_names AS offered JOIN labels USING (label) JOIN claims USING (claim)
    JOIN organism_names AS sibling USING (organism, ecs)
),
-- Paralogues are named as a set: an organism with a pyrimidine-specific chain tends to have an arginine-specific one.
company AS (
    SELECT ecs, pair.name_id, sibling, count(one.organism) / (count(*) + 1) AS share
    FROM (SELECT DISTINCT ecs, name_id, sibling FROM siblings WHERE name_id <> sibling) AS pair
    JOIN (SELECT organism, ecs, name_id AS sibling FROM organism_names) USING (ecs, sibling)
    LEFT JOIN organism_names AS one USING (organism, ecs, name_id)
    GROUP BY ALL
),
context AS (
    SELECT claim, name_id, if(bool_or(name_id = sibling AND is_sole), 0.2, exp(4 * max(share))) AS factor
    FROM siblings LEFT JOIN company USING (ecs, name_id, sibling) GROUP BY claim, name_id
),
-- A name that several species use beats one coined for a single gene. The weights are a fit to hidden names, rounded.
scored AS (
    SELECT offered_names.* EXCLUDE (weight), (weight * least(uses, 4) ** 2.5 * coalesce(factor, 1))::BIGINT + 1 AS odds
    FROM offered_names JOIN wordings USING (name_id) LEFT JOIN context USING (claim, name_id)
)
-- The closer a claim's relatives are, the more its choice counts in its case.
SELECT case_id, scored.*,
    (1e6 * max(identity) OVER claim_names * odds / sum(odds) OVER claim_names)::INTEGER AS votes
FROM scored JOIN cases USING (claim) WINDOW claim_names AS (PARTITION BY claim);
