-- One row per short claim, and whether it is the mature form of its relatives' precursors.
-- A mature form has no first methionine, and lacks what precedes it in the precursor but little of what follows.
CREATE MACRO work.has_signal_peptide(sequence) AS regexp_matches(sequence[:30], '^M.*([AVILMFWC]{2,3}[GSTP]?){4}')
    OR regexp_matches(sequence[:25], '^M.*[^DEKR]{12}') AND len(regexp_extract_all(sequence[:20], '[AVILMFWC]')) >= 13;

CREATE TABLE work.shortfalls AS
WITH starts AS MATERIALIZED (
    SELECT short_claims.*, sequence, claims.length, is_fragment, is_automatic, sequence[1] = 'M' AS starts_with_met
    FROM short_claims JOIN claims USING (claim) JOIN sequences USING (seq_id)
),
aligned AS MATERIALIZED (
    SELECT own.claim, own.length, longer.length AS model_length, align(own.sequence, longer.sequence) AS hit
    FROM starts AS own JOIN judged AS model ON model.accession = own.model JOIN sequences AS longer USING (seq_id)
    WHERE NOT (starts_with_met OR own.is_fragment)
        -- Curators enter mature chains of any length, while automatic entries are translated genes.
        AND (longer.length - own.length <= 100 OR NOT own.is_automatic)
        AND (regexp_matches(model.name, '(?i)precursor|chloroplast|mitochondrial')
            OR has_signal_peptide(longer.sequence))
),
mature AS (
    SELECT claim FROM aligned
    WHERE hit.bitscore = 0 OR (model_length - hit.target_end) - (length - hit.query_end)
        <= greatest(10, hit.target_start - hit.query_start) / 2
)
SELECT * EXCLUDE (sequence, length, is_fragment, is_automatic), claim IN (FROM mature) AS is_mature FROM starts;
