-- One row per entry in $accessions, with its sequence.
-- The numbers are found first, so that blocks of sequences that hold none of them are not read.
WITH wanted AS MATERIALIZED (
    SELECT accession, seq_id FROM entries WHERE accession IN (SELECT unnest($accessions::VARCHAR[]))
)
SELECT wanted.accession, sequence FROM sequences JOIN wanted USING (seq_id)
