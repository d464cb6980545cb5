-- One row per entry that should have another name, with that name and its EC numbers, worded for this entry.
-- No activity is offered to an entry that has lost its residues, and a bacterium is given no organelle.
CREATE TABLE work.suggestions AS
-- Beside an organism's "large subunit 2", the new copy takes its nearest relatives' number, or the first free one.
WITH copies AS (
    SELECT own.accession, list(other.name[-2:]) AS taken
    FROM rival_names JOIN judged AS own USING (claim)
    JOIN judged AS other ON other.organism = own.organism AND other.key = rival_names.key
    WHERE regexp_extract(other.name, '^(.+ subunit) \d$', 1) = wording GROUP BY own.accession
),
offered AS (
    SELECT accession, claim,
        -- A curator will weigh a putative name, but in a pipeline's hands it would soon pass for fact.
        verdict = 'nameable' AND rival_chance < $exact AND NOT is_trusted AS is_rough,
        if(is_rough, NULL, ec_numbers) AS numbers,
        if(is_rough, family_name_of(wording), concat(
            if(rival_names.is_hedged OR rival_chance < $exact, 'Putative ' || mid_sentence(wording), wording),
            list_filter([subunit_copy] || [' ' || n FOR n IN range(1, len(taken) + 2)],
                lambda copy: copy <> '' AND NOT list_contains(coalesce(taken, []), copy))[1],
            if(coalesce(superkingdom, 'Eukaryota') = 'Eukaryota' AND length > $shortness * usual_length, location, '')
        )) AS name
    FROM rival_names JOIN rulings USING (claim) JOIN judged USING (claim) LEFT JOIN copies USING (accession)
    WHERE (verdict = 'nameable' OR rival_chance >= $likely) AND trust <> 'experimental'
        -- A symbol or a number added to the same words is not worth a curator's time.
        AND (verdict = 'conflicts' OR name_key(rival_names.core) <> judged.key)
        -- Nor is one bare symbol in place of another that a curator chose.
        AND (verdict = 'conflicts' OR NOT is_trusted OR parse_name(wording).is_descriptive)
        -- One shared domain earns no name, but a piece of the relative does. A sure name may replace a wrong one.
        AND (least(rival.best.coverage, rival.best.relative_coverage) >= $half OR rival.best.coverage >= $whole
            OR verdict = 'conflicts' AND rival_chance >= $exact)
        AND (accession, rival.best.relative) NOT IN (SELECT (accession, relative) FROM lost_sites)
    UNION ALL
    SELECT accession, claim, true, [], wording FROM safe_names JOIN judged USING (claim) WHERE wording IS NOT NULL
)
SELECT accession, claim, numbers AS ec_numbers,
    restyled(capitalised(name), (FROM convention), accession IN (FROM prokaryotes)) AS suggested_name
FROM offered;
