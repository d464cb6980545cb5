-- One row per given entry that shares a superfamily with the first of them, a subject.
-- A tree claims common descent, so unrelated namesakes must stay out of it.
SELECT accession
FROM memberships
WHERE accession IN (SELECT unnest($accessions::VARCHAR[]))
  AND superfamily = (SELECT superfamily FROM memberships WHERE accession = ($accessions::VARCHAR[])[1]);
