-- One row per gene and the next on its strand, where the two align in that order to different parts of one relative.
-- Genes of an operon do so too if a relative has fused them. But then each has whole relatives of its own.
CREATE TABLE work.joined_genes AS
WITH adjacent AS (
    SELECT gene_neighbours.accession AS upstream, neighbour AS downstream, distance
    FROM gene_neighbours JOIN entries USING (accession)
    WHERE same_strand AND "offset" = locus.strand
),
near AS (
    SELECT accession, relative, relative_id, bitscore, relative_coverage >= $whole_relative AS is_whole
    FROM relatives JOIN judged USING (claim)
    WHERE other <> claim
        AND accession IN (SELECT upstream FROM adjacent UNION SELECT downstream FROM adjacent)
),
standing AS (
    SELECT accession, coalesce(max(bitscore) FILTER (is_whole), 0) >= $contention * max(bitscore) AS stands_alone,
        arg_max({relative: relative, relative_id: relative_id}, (bitscore, relative), $relatives_shown)
            FILTER (NOT is_whole) AS models
    FROM near GROUP BY accession
),
-- A short part may have found no relative by itself, so both are aligned to those of either.
candidates AS (
    SELECT upstream, downstream, distance, unnest(list_distinct(list_concat(up.models, down.models)), recursive := true)
    FROM adjacent
    LEFT JOIN standing AS up ON up.accession = upstream LEFT JOIN standing AS down ON down.accession = downstream
    WHERE up.stands_alone IS NOT TRUE AND down.stands_alone IS NOT TRUE
),
aligned AS MATERIALIZED (
    SELECT candidates.*, model.length AS model_length, up.length AS up_length, down.length AS down_length,
        align(up.sequence, model.sequence) AS head, align(down.sequence, model.sequence) AS tail
    FROM candidates JOIN known_sequences AS model ON model.seq_id = relative_id
    JOIN known_proteins AS up ON up.accession = upstream JOIN known_proteins AS down ON down.accession = downstream
    WHERE relative NOT IN (upstream, downstream)
)
SELECT upstream, downstream, distance, relative, head.bitscore + tail.bitscore AS bitscore
FROM aligned
WHERE is_related(head.bitscore, up_length, model_length) AND is_related(tail.bitscore, down_length, model_length)
    AND head.target_start < tail.target_start
    AND overlap(head.target_start, head.target_end, tail.target_start, tail.target_end)
        <= $part_overlap * least(span(head.target_start, head.target_end), span(tail.target_start, tail.target_end))
QUALIFY row_number() OVER (PARTITION BY upstream ORDER BY head.bitscore + tail.bitscore DESC, relative) = 1;
