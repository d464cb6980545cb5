-- One row per case of misfits, with its strongest claim and the signs that its name is no slip.
-- Those signs do not clear a case, but `credit` sends it down the queue.
CREATE TABLE work.errors AS
WITH mnemonics AS MATERIALIZED (SELECT DISTINCT name_id, mnemonic FROM claims ANTI JOIN misfits USING (claim)),
grouped AS (
    SELECT case_id, claims.is_experimental, merged(list(accessions)) AS subjects, max((score, claim))[2] AS claim,
        max(witness) AS witness, len(merged(list(claims.species))) AS species, bool_or(is_disputed) AS is_disputed,
        bool_or(is_automatic OR regexp_matches(claims.name, '(?i)^(probable|putative) ')) AS is_inferred,
        -- A copied name brings its mnemonic along, and an outdated one often sits beside the right mnemonic.
        bool_and(claims.mnemonic IS NOT NULL AND own.name_id IS NULL AND other.name_id IS NULL) AS is_named_apart
    FROM misfits JOIN cases USING (claim) JOIN claims USING (claim) JOIN suggestions USING (case_id)
    LEFT JOIN mnemonics AS own ON own.name_id = claims.name_id AND own.mnemonic = claims.mnemonic
    LEFT JOIN mnemonics AS other ON other.name_id = suggestions.name_id AND other.mnemonic = claims.mnemonic
    GROUP BY ALL
),
compared AS (
    SELECT grouped.*, highest AS identity,
        island IN (FROM remote_islands) OR namesakes IN (FROM remote_islands) AS is_remote,
        list_sort(own.words) <> list_sort(other.words) AND without_cofactors(own.words) = without_cofactors(other.words)
            AS differs_in_cofactor,
        list_has_all(own.words, other.words) AND len(own.words) > len(other.words) AS is_narrower
    FROM grouped JOIN misfits USING (claim) JOIN claims USING (claim) JOIN suggestions USING (case_id)
    JOIN labels AS own ON own.label = claims.label JOIN labels AS other ON other.label = suggestions.label
)
SELECT * EXCLUDE (identity),
    (0.3 + 0.7 * ramp(identity - coalesce(witness.identity, 0), 0, 0.2))
    * if(is_named_apart, 0.2, 1) * if(differs_in_cofactor, 0.4, 1) * if(is_disputed, 0.6, 1)
    -- A name stated without a hedge may rest on experiments, of which a table or FASTA file says nothing.
    * CASE WHEN is_inferred THEN 1
        WHEN is_narrower THEN 0.2
        WHEN species >= 3 AND (witness IS NOT NULL OR is_remote) THEN 0.3
        ELSE 0.4 + 0.6 * ramp(identity, 0.45, 0.7) END AS credit
FROM compared;
