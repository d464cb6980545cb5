-- One row per entry in each finding in $ids, subjects first.
-- Says which side of the comparison each entry is on.
SELECT finding_id, accession, role, coalesce(group_label, role) AS group_label
FROM finding_entries
WHERE finding_id IN (SELECT unnest($ids))
ORDER BY role <> 'subject', group_label, accession;
