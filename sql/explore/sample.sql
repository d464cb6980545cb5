-- One row per group in $place_nos: up to $limit of its entries, the most useful first.
-- Whole and distinct sequences go first, then checksums decide, so the sample depends on the entries alone.
WITH inside AS (
    SELECT place_members.place_no, accession, is_fragment, seq_id, checksum
    FROM place_members
    JOIN places ON places.place_no = entry_no
    JOIN entries ON accession = id
    JOIN (SELECT seq_id, checksum FROM sequences) USING (seq_id)
    WHERE place_members.place_no IN (SELECT unnest($place_nos::INTEGER[]))
),
copies AS (
    SELECT *, row_number() OVER (PARTITION BY place_no, seq_id ORDER BY accession) AS copy FROM inside
)
SELECT place_no, arg_min(accession, (copy, is_fragment, checksum), $limit) AS accessions FROM copies GROUP BY place_no
