-- One row per edge of the distance graph of $superfamily (Figure 5 of the SYSTERS paper) between two of $accessions.
-- These are the stored hits, down to the superfamily's cutoff unless it was redrawn and so has none of its own.
WITH nodes AS (
    SELECT accession, rep_id FROM entries JOIN redundancy USING (seq_id)
    WHERE accession IN (SELECT unnest($accessions::VARCHAR[]))
)
SELECT one.accession AS source, other.accession AS target, evalue, bitscore, identity
FROM sequence_hits JOIN nodes AS one ON one.rep_id = query_id JOIN nodes AS other ON other.rep_id = target_id
WHERE evalue <= (SELECT if(node_id IS NULL, 'inf'::DOUBLE, cutoff) FROM superfamilies WHERE superfamily = $superfamily)
ORDER BY evalue, source, target
