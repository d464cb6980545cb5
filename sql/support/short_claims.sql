-- One row per claim that is far shorter than its namesakes or, failing those, than its close relatives.
-- This is the shape of a fragment. A mature chain beside its precursors has it too, and is marked.
CREATE MACRO work.has_signal_peptide(sequence) AS regexp_matches(sequence[:30], '^M.*([AVILMFWC]{2,3}[GSTP]?){4}')
    OR regexp_matches(sequence[:25], '^M.*[^DEKR]{12}') AND len(regexp_extract_all(sequence[:20], '[AVILMFWC]')) >= 13;

CREATE TABLE work.short_claims AS
WITH standards AS (
    SELECT relatives.*, own.length, other.key = own.key AND side = 'namesake' AS is_namesake,
        own.length <= $shortness * relative_length AS is_longer
    FROM relatives JOIN claims AS own USING (claim) JOIN claims AS other ON other.claim = relatives.other
    WHERE own.claim IN (
        SELECT claim FROM relatives JOIN claims USING (claim) WHERE length <= $shortness * relative_length
    ) AND coverage >= $half AND other.claim <> own.claim AND (is_namesake OR NOT other.is_multifunctional)
    QUALIFY is_namesake OR NOT bool_or(is_namesake) OVER (PARTITION BY own.claim)
        AND bitscore >= $half * max(bitscore) OVER (PARTITION BY own.claim)
),
short AS MATERIALIZED (
    SELECT claim, is_namesake, quantile_disc(relative_length, 0.5) AS usual_length,
        count(DISTINCT source) FILTER (is_longer) AS longer_sources,
        count(DISTINCT source) FILTER (NOT is_longer) AS as_short,
        merged(list([relative]) FILTER (is_longer)) AS longer,
        max(struct_pack(bitscore, relative, identity, seq_end, seq_start, relative_start, relative_end))
            FILTER (is_longer) AS model
    FROM standards GROUP BY claim, is_namesake, length HAVING length <= $shortness * usual_length
    UNION ALL
    -- A piece too short to align is known by the length of its namesakes alone.
    SELECT own.claim, true, quantile_disc(other.length, 0.5), count(DISTINCT other.claim), 0,
        merged(list([other.head])), NULL
    FROM (
        SELECT claim, length, unnest(sample) AS other
        FROM claims JOIN bearers USING (label) ANTI JOIN relatives USING (claim) WHERE length <= $peptide_length
    ) AS own
    JOIN claims AS other ON other.claim = own.other AND other.claim <> own.claim
    GROUP BY own.claim, own.length HAVING own.length <= $shortness * $half * min(other.length)
),
precursors AS (
    SELECT claim, bool_or(regexp_matches(name, '(?i)precursor|chloroplast|mitochondrial')
        OR has_signal_peptide(sequence)) AS has_precursor
    FROM (SELECT claim, unnest(longer) AS accession FROM short) JOIN known_proteins USING (accession) GROUP BY claim
)
SELECT short.*, own.sequence[1] = 'M' AS has_start,
    list_filter(whole.sites, lambda site: site.kind IN ('chain', 'peptide')) AS chains,
    -- TrEMBL's entries are mostly translated genes, while others may be any part that a precursor was cut into.
    NOT has_start AND chains = [] AND has_precursor
        AND (own.reviewed IS NOT false OR whole.length - own.length <= $longest_propeptide) AS may_be_cleaved,
    -- Known chains decide. Otherwise a mature chain lacks little of what follows it in the precursor.
    len([chain FOR chain IN chains IF own.length > $shortness * span(chain.first, chain.last)
        AND overlap(chain.first, chain.last, model.relative_start, model.relative_end)
            >= $half * span(model.relative_start, model.relative_end)]) > 0
    OR may_be_cleaved AND (NOT is_namesake OR coalesce(
        (whole.length - model.relative_end) - (own.length - model.seq_end)
            <= $half * (model.relative_start - model.seq_start), true)) AS is_mature
FROM short JOIN precursors USING (claim) JOIN claims USING (claim) JOIN proteins AS own ON own.accession = head
JOIN known_proteins AS whole ON whole.accession = coalesce(model.relative, longer[1]);
