-- One row per short claim, and whether it is the mature form of its relatives' precursors.
-- A mature form has no first methionine, and lacks what precedes it in the precursor but little of what follows.
CREATE MACRO work.has_signal_peptide(sequence) AS regexp_matches(sequence[:30], '^M.*([AVILMFWC]{2,3}[GSTP]?){4}')
    OR regexp_matches(sequence[:25], '^M.*[^DEKR]{12}') AND len(regexp_extract_all(sequence[:20], '[AVILMFWC]')) >= 13;

CREATE TABLE work.shortfalls AS
WITH aligned AS MATERIALIZED (
    SELECT claim, own.sequence[1] = 'M' AS starts_with_met, own.length, longer.length AS model_length,
        align(own.sequence, longer.sequence) AS hit,
        regexp_matches(model.name, '(?i)precursor|chloroplast|mitochondrial')
            OR has_signal_peptide(longer.sequence) AS is_precursor, claims.is_automatic
    FROM short_claims JOIN claims USING (claim) JOIN sequences AS own USING (seq_id)
    JOIN judged AS model ON model.accession = short_claims.model
    JOIN sequences AS longer ON longer.seq_id = model.seq_id
),
ends AS (
    SELECT *, hit.target_start - hit.query_start AS lost_before,
        (model_length - hit.target_end) - (length - hit.query_end) AS lost_after
    FROM aligned
)
SELECT short_claims.*, starts_with_met, is_precursor AND NOT starts_with_met
    -- Curators enter mature chains of any length, while automatic entries are translated genes.
    AND (model_length - length <= 100 OR NOT is_automatic)
    AND (hit.bitscore = 0 OR lost_after <= greatest(10, lost_before) / 2) AS is_mature
FROM short_claims JOIN ends USING (claim);
