-- One row per entry in the findings in $ids, as it is annotated now.
-- A curator may leave out, amend or turn to only these.
SELECT finding_id, accession, role, name, ec_numbers, is_fragment, checksum
FROM finding_entries JOIN all_proteins USING (accession)
WHERE finding_id BETWEEN $first AND $last AND finding_id IN (SELECT unnest($ids::VARCHAR[]))
ORDER BY finding_id, accession
