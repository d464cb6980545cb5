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

-- "Large subunit 2" is a second copy of the large subunit, if that name is commoner and is borne in the same family.
CREATE TABLE work.copies AS
WITH numbered AS (
    SELECT name_id, uses, squeezed(wording[:-3]) AS stem, wording[-1]::INTEGER AS copy_number
    FROM wordings WHERE regexp_matches(wording, ' [1-9]$')
),
housed AS MATERIALIZED (SELECT DISTINCT name_id, family FROM judged JOIN sequence_families USING (seq_id))
SELECT numbered.name_id, min(bare.name_id) AS original, copy_number
FROM numbered JOIN wordings AS bare ON squeezed(bare.wording) = stem AND bare.uses >= numbered.uses
JOIN housed AS here ON here.name_id = numbered.name_id
JOIN housed AS there ON there.name_id = bare.name_id AND there.family = here.family
GROUP BY ALL;
