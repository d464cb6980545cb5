-- One row per group of entries with one verdict, one name, one rival and one suggestion: a finding to be.
-- Its summary speaks of the first of them, by that entry's own alignments, which the pictures show too.
CREATE TABLE work.cases AS
WITH grouped AS (
    SELECT verdict, list(accession ORDER BY accession) AS subjects,
        total(coalesce(doubt, rival_chance)) / count(*) AS chance, vote(suggested_name, 1).choice AS suggested_name,
        list({accession: accession, new_name: suggested_name, new_ec_numbers: ec_numbers}) AS edits,
        merged(list([rival.best.relative]))[:$relatives_kept] AS rivals,
        merged(list([own.best.relative]))[:$relatives_kept] AS namesakes
    FROM rulings JOIN judged USING (claim) LEFT JOIN suggestions USING (accession, claim)
    ANTI JOIN false_claims USING (accession)
    WHERE verdict = 'conflicts' OR claim NOT IN (FROM misshapen)
        AND (verdict = 'unsupported' OR suggested_name IS NOT NULL)
    GROUP BY verdict, key, is_trusted, trust = 'experimental', coalesce(doubt, rival_chance) >= $likely,
        suggested_name IS NULL, if(verdict = 'unsupported', name_key(suggested_name), rival.function::VARCHAR)
),
aligned AS MATERIALIZED (
    SELECT grouped.*, claim, judged.name, judged.trust, is_trusted, panel, own, rival, nearest, is_outcast,
        other.name AS rival_name, align(subject.sequence, other.sequence).identity AS rival_identity,
        align(subject.sequence, namesake.sequence).identity AS own_identity,
        suggested_name IS NOT NULL AND rival_names.key <> name_key(other.name) AS is_reworded
    FROM grouped JOIN judged ON accession = subjects[1] JOIN rulings USING (claim) LEFT JOIN rival_names USING (claim)
    JOIN sequences AS subject USING (seq_id)
    LEFT JOIN known_proteins AS other ON other.accession = rival.best.relative
    LEFT JOIN known_proteins AS namesake ON namesake.accession = own.best.relative
)
SELECT * EXCLUDE (rivals, namesakes), opening(subjects, name) AS opening,
    format('{} identical to {} ({})', percentage(rival_identity), quoted(rival_name), cited(rival.best.relative))
        AS likeness,
    side(subjects, 'subject', 'subjects') || side(rival.members[:$depth] || rivals, 'evidence', 'relatives')
        || side(own.members[:$depth] || namesakes, 'evidence', 'namesakes') AS members,
    [rival.best.relative, own.best.relative] AS compared_with
FROM aligned;
