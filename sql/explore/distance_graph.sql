-- One row per edge of a superfamily's distance graph (Figure 5 of the SYSTERS paper) between two of $accessions.
-- These are the stored hits, as in family_cuts. Each entry stands for its representative.
WITH nodes AS (
    SELECT accession, rep_id FROM entries JOIN redundancy USING (seq_id)
    WHERE accession IN (SELECT unnest($accessions::VARCHAR[]))
)
SELECT one.accession AS source, other.accession AS target, evalue, bitscore, identity
FROM sequence_hits JOIN nodes AS one ON one.rep_id = query_id JOIN nodes AS other ON other.rep_id = target_id
ORDER BY evalue, source, target
