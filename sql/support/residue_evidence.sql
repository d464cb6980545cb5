-- One row per claim and panel whose name is in question, with how it fares at the positions that each side conserves.
-- Members are taken evenly from near to far, as the nearest alone would all be alike.
CREATE MACRO work.spread(members) AS list_filter(members, lambda member, place:
    len(members) <= $residue_rows OR ((place - 1) * $residue_rows) % len(members) < $residue_rows);

CREATE TABLE work.residue_evidence AS
WITH asked AS MATERIALIZED (
    SELECT claim, panel, spread(own.members) AS namesakes, spread(rival.members) AS rivals
    FROM evidence JOIN claims USING (claim)
    WHERE (panel <> 'automatic' OR own IS NULL) AND (rival.best.bitscore > coalesce(own.best.bitscore, 0)
        OR NOT is_trusted AND own.best.identity < $close)
),
listed AS (
    SELECT claim, panel, true AS is_namesake, unnest(namesakes) AS accession, generate_subscripts(namesakes, 1) AS place
    FROM asked
    UNION ALL
    SELECT claim, panel, false, unnest(rivals), generate_subscripts(rivals, 1) FROM asked
),
sequenced AS (
    SELECT listed.claim, panel, list(sequence ORDER BY place) FILTER (is_namesake) AS namesakes,
        list(sequence ORDER BY place) FILTER (NOT is_namesake) AS rivals
    FROM listed JOIN judged USING (accession) JOIN known_sequences USING (seq_id) GROUP BY listed.claim, panel
)
SELECT claim, panel, residue_scores(sequence, namesakes, rivals) AS residues
FROM sequenced JOIN claims USING (claim) JOIN sequences USING (seq_id);
