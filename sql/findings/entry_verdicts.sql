-- One row, in `entry_verdicts`, per input entry; and one, in `verdict_evidence`, per head that has a relative.
-- An entry whose activity has lost its catalytic residue is not supported, however close its namesakes are.
INSERT INTO entry_verdicts
WITH inactive AS (
    SELECT accession, max(priority) AS chance, min(suggested_name) AS inactive_name
    FROM (SELECT unnest(subjects) AS accession, priority, suggested_name FROM identified WHERE kind = 'lost_site')
    GROUP BY accession
)
SELECT entries.accession, coalesce(head, entries.accession),
    CASE WHEN chance IS NOT NULL THEN 'conflicts'
        WHEN verdict = 'nameable' AND suggestions.suggested_name IS NULL THEN 'unknown'
        ELSE coalesce(verdict, if(claims.is_copy, 'supported', 'unknown')) END,
    round(greatest(doubt, chance), 6),
    coalesce(inactive_name, if(verdict = 'conflicts' AND doubt * rival_chance < $exact, NULL,
        suggestions.suggested_name)), nearest.relative
FROM entries LEFT JOIN judged USING (accession) LEFT JOIN claims USING (claim) LEFT JOIN rulings USING (claim)
LEFT JOIN suggestions USING (accession) LEFT JOIN inactive USING (accession)
ORDER BY entries.accession;

INSERT INTO verdict_evidence
WITH shown AS (
    FROM testimony SEMI JOIN rulings USING (claim, panel)
    QUALIFY row_number() OVER (PARTITION BY claim, side ORDER BY bitscore DESC, relative) <= $relatives_shown
),
listed AS (
    SELECT claim, list(struct_pack(accession := relative, side, identity, coverage, bitscore) ORDER BY bitscore DESC,
        relative) AS relatives
    FROM shown GROUP BY claim
)
SELECT head, panel, rival.best.relative, error_rate, rival_chance, features, relatives
FROM rulings JOIN scores USING (claim, panel) JOIN claims USING (claim) JOIN listed USING (claim)
ORDER BY head;
