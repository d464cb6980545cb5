-- One row per subject of a finding: what the detector would change. NULL leaves a field as it is.
-- A curator accepts or amends this, and the view `edits` has the result.
CREATE OR REPLACE TABLE detected_edits AS
WITH subjects AS (
    SELECT finding_id, unnest(subjects) AS accession, if(edits IS NULL, suggested_name, NULL) AS shared_name,
        new_ec_numbers AS shared_numbers, new_is_fragment
    FROM identified
),
own_edits AS (SELECT finding_id, unnest(edits, max_depth := 2) FROM identified)
SELECT DISTINCT finding_id, accession, nullif(coalesce(new_name, shared_name), name) AS new_name,
    nullif(list_sort(coalesce(new_ec_numbers, shared_numbers)), list_sort(ec_numbers)) AS new_ec_numbers,
    nullif(new_is_fragment, is_fragment) AS new_is_fragment
FROM subjects JOIN entries USING (accession) LEFT JOIN own_edits USING (finding_id, accession)
ORDER BY finding_id, accession;
