-- One row per claim, panel and witness on the shortlist, with their alignment. An unrelated namesake scores 0.
-- Where anything is at stake, the alignment is of the two entries themselves.
CREATE TABLE work.neighbours AS
WITH pairs AS MATERIALIZED (
    SELECT shortlist.*, own.seq_id, own.length, witness.accession AS relative, witness.seq_id AS relative_id,
        witness.length AS relative_length, witness.source, witness.trust, witness.label AS other_label,
        own.has_species AND other <> own.claim AND list_has_any(own.species_names, others.species_names)
            AS is_same_species,
        NOT is_exact AND (bitscore IS NULL OR is_contested AND panel <> 'automatic'
            OR row_number() OVER (PARTITION BY own.claim, panel ORDER BY bitscore DESC, other) = 1) AS is_realigned
    FROM shortlist JOIN claims AS own USING (claim) JOIN claims AS others ON others.claim = other
    JOIN judged AS witness ON witness.accession = if(other = own.claim, own.fellow, others.head)
),
realigned AS MATERIALIZED (
    SELECT pair.seq_id, relative_id, align(own.sequence, other.sequence) AS hit
    FROM (SELECT DISTINCT seq_id, relative_id FROM pairs WHERE is_realigned) AS pair
    JOIN known_sequences AS own USING (seq_id) JOIN known_sequences AS other ON other.seq_id = relative_id
),
measured AS (
    SELECT pairs.* EXCLUDE (bitscore, identity, query_start, query_end, target_start, target_end),
        unnest(coalesce(if(hit.bitscore > 0 OR side = 'namesake', hit, NULL),
            struct_pack(bitscore, identity, query_start, query_end, target_start, target_end)))
    FROM pairs LEFT JOIN realigned USING (seq_id, relative_id)
)
SELECT claim, panel, other, relative, relative_id, relative_length, source, trust, other_label, function, side,
    -- In the reference, the species' own entry for this very gene is no paralogue.
    is_same_species AND (relative_id >= 0 OR identity < $same_gene) AS is_paralogue,
    relation, is_contested, identity,
    -- A search found the others, so only a sampled namesake may prove to be unrelated.
    if(side <> 'namesake' OR is_related(bitscore, length, relative_length), bitscore, 0) AS bitscore,
    span(query_start, query_end) / length AS coverage,
    span(target_start, target_end) / relative_length AS relative_coverage,
    query_start AS seq_start, query_end AS seq_end, target_start AS relative_start, target_end AS relative_end
FROM measured JOIN (SELECT label AS other_label, function FROM labels) USING (other_label);
