-- One row per name whose last number counts copies: "large subunit 2" is a second large subunit.
-- In "oxidase subunit 2" the number says which subunit it is, so the bare name must itself stand for one protein.
CREATE TABLE work.copies AS
WITH numbered AS (
    SELECT name_id, uses, squeezed(wording[:-3]) AS stem, try_cast(wording[-1] AS INTEGER) AS copy_number
    FROM wordings WHERE regexp_matches(wording, ' [1-9]$') AND NOT regexp_matches(wording, '(ase|complex),? \w+ \d$')
),
housed AS MATERIALIZED (
    SELECT name_id, superfamily FROM judged JOIN sequence_families USING (seq_id) GROUP BY name_id, superfamily
    QUALIFY count(*) >= 0.7 * sum(count(*)) OVER (PARTITION BY name_id)
)
SELECT numbered.name_id, min(bare.name_id) AS original, copy_number
FROM numbered JOIN wordings AS bare ON squeezed(bare.wording) = stem AND bare.uses >= numbered.uses
JOIN housed AS here ON here.name_id = numbered.name_id
JOIN housed AS there ON there.name_id = bare.name_id AND there.superfamily = here.superfamily
GROUP BY ALL;
