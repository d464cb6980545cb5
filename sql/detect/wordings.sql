-- One row per key of a name, with its usual wording and the number of species that use it.
-- A last number that nearly all species share is no isozyme's, so it stays.
CREATE TABLE work.wordings AS
WITH variants AS (
    SELECT name_id, plain, regexp_extract(unhedged[length(plain) + 1:], '^ \d{1,2}\b') AS number,
        count(DISTINCT species) AS votes
    FROM judged JOIN names USING (name, name_id) GROUP BY ALL
),
commonest AS (
    SELECT name_id, max({votes: votes, plain: plain, number: number}) AS best, sum(votes) AS uses
    FROM variants GROUP BY name_id
)
SELECT name_id, capitalised(best.plain) || if(best.votes >= 0.9 * uses, best.number, '') AS wording, uses
FROM commonest;
