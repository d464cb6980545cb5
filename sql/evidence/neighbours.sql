-- One row per alignment of a subject to a near relative, for the findings in $ids.
-- The coverage bars are drawn from these.
SELECT
    finding_id, accession AS subject, neighbour AS accession, identity, coverage, neighbour_coverage, evalue,
    seq_start, seq_end, neighbour_start, neighbour_end
FROM finding_neighbours
WHERE finding_id IN (SELECT unnest($ids))
ORDER BY subject, evalue, identity DESC, neighbour, seq_start;
