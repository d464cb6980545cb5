-- One row per claim, under its first entry, the head.
-- Only whole proteins bear witness, and of a unit's many names only the best attested few.
CREATE TABLE work.claims AS
WITH gathered AS (
    SELECT claim, unit, source, label, key, trust, is_trusted, in_reference, is_copy, is_fragment, is_isoform,
        is_pseudogene, min((seq_id, accession))[2] AS head, list_sort(list(accession)) AS accessions,
        list(DISTINCT species) AS species_names, count(DISTINCT species) AS species_count,
        bool_and(is_hedged) AS is_hedged, min(existence) AS existence
    FROM judged GROUP BY ALL
),
-- Another species in the claim is its nearest namesake.
fellows AS (
    SELECT other.claim, min((other.seq_id, other.accession))[2] AS fellow
    FROM gathered JOIN judged AS own ON own.accession = head JOIN judged AS other ON other.claim = own.claim
    WHERE other.species <> own.species GROUP BY other.claim
)
SELECT gathered.*, fellow, seq_id, length, name, family, has_species, is_multifunctional, superkingdom, mnemonic,
    organism,
    NOT (gathered.is_fragment OR gathered.is_isoform OR gathered.is_pseudogene) AS is_whole,
    is_whole AND row_number() OVER (
        PARTITION BY gathered.unit, gathered.is_trusted
        ORDER BY is_whole DESC, gathered.trust = 'predicted', gathered.trust DESC, species_count DESC, head
    ) <= $witnesses_per_unit AS is_witness
FROM gathered JOIN judged ON accession = head LEFT JOIN fellows ON fellows.claim = gathered.claim;
