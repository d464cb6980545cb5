-- One row per distinct sequence of the families in $families, family by family.
-- A new protein is aligned to all of these, the redundant ones too.
SELECT family, seq_id, sequence
FROM sequences JOIN (FROM sequence_families WHERE family IN (SELECT unnest($families::VARCHAR[]))) USING (seq_id)
ORDER BY family, seq_id
