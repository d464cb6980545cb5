-- One row per entry of the group $place_no, in order of accession, one page at a time.
-- Entries are numbered in that order, so paging reads numbers only.
SELECT id
FROM places
WHERE place_no IN (SELECT entry_no FROM place_members WHERE place_no = $place_no ORDER BY 1 LIMIT $limit OFFSET $offset)
ORDER BY place_no
