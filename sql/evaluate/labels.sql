-- One row per entry and kind of label that the input gives it: the "true" cluster sets of the SYSTERS paper.
-- An entry with several EC numbers or families has no one true cluster, and a fragment lacks some of its domains.
CREATE OR REPLACE TEMP TABLE labels AS
SELECT 'ec' AS against, accession, ec_numbers[1] AS label FROM entries WHERE len(ec_numbers) = 1
UNION ALL
SELECT 'ec3', accession, regexp_extract(ec_numbers[1], '^\d+\.\d+\.\d+') AS label
FROM entries WHERE len(ec_numbers) = 1 AND label != ''
UNION ALL
SELECT 'pfam', accession, array_to_string(list_sort([d.id FOR d IN domains IF list_contains(pfam, d.id)]), ' ')
FROM entries WHERE len(pfam) > 0 AND NOT is_fragment
UNION ALL
SELECT 'curated', accession, curated_family FROM entries WHERE NOT contains(curated_family, ';');
