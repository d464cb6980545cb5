-- One row per claim whose name goes beyond its evidence, with a broader name that its relatives bear out.
-- That is their curated family, or else the words that their different names share.
CREATE TABLE work.safe_names AS
WITH near AS (
    SELECT rulings.claim, coalesce(name, '') AS name, bitscore, function,
        regexp_extract(curated_family, '^(?:Belongs to the )?([^,.;]+?) (?:super)?family', 1) AS family
    FROM rulings JOIN relatives USING (claim, panel) JOIN known_entries ON accession = relative
    WHERE verdict = 'unsupported' AND bitscore >= $contention * nearest.bitscore AND coverage >= $half
    QUALIFY row_number() OVER (PARTITION BY rulings.claim, function ORDER BY bitscore DESC, relative) = 1
),
tallied AS (
    SELECT claim, vote(coalesce(family, ''), bitscore) AS family, list(name ORDER BY bitscore DESC, name) AS names
    FROM near GROUP BY claim
)
SELECT claim,
    if(tallied.family.choice <> '' AND tallied.family.share >= $agreement, tallied.family.choice || ' family protein',
        broader_name(name, names, own.best.bitscore > 0)) AS wording
FROM tallied JOIN claims USING (claim) JOIN rulings USING (claim);
