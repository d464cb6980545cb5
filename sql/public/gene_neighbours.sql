-- One row per gene with a known position, and each of the three genes on either side of it.
-- Operons and split genes show in the order of genes. Stored by accession, so that one gene's rows are quick to find.
CREATE TABLE gene_neighbours AS
WITH placed AS (
    SELECT accession, organism, locus.contig AS contig, locus.first AS first_base, locus.last AS last_base,
        locus.strand AS strand, split_part(locus.locus_tag, '_', 1) AS prefix,
        -- Set where the gene before it has another prefix. Genes of one genome seldom share more than 60 bases.
        CASE WHEN prefix <> lag(prefix) OVER along THEN lag(last_base) OVER along - first_base > 60 END AS collides
    FROM entries
    WHERE contig IS NOT NULL AND first_base IS NOT NULL AND NOT is_isoform
    WINDOW along AS (PARTITION BY organism, contig ORDER BY first_base, last_base, accession)
),
-- Assemblers give the contigs of every genome the same names, and Prokka and Bakta name no organism.
genomes AS (
    SELECT *, CASE WHEN avg(collides::INTEGER) OVER (PARTITION BY organism, contig) > 0.5 THEN prefix END AS genome FROM placed
),
genes AS (
    SELECT *, dense_rank() OVER (ORDER BY organism, contig, genome) AS contig_no,
        row_number() OVER (ORDER BY organism, contig, genome, first_base, last_base, accession) AS gene_no
    FROM genomes
),
wanted AS (SELECT *, gene_no + step AS other_no FROM genes, (VALUES (-3), (-2), (-1), (1), (2), (3)) AS steps(step))
SELECT own.accession, other.accession AS neighbour, own.step::TINYINT AS "offset",
    greatest(own.first_base, other.first_base) - least(own.last_base, other.last_base) - 1 AS distance,
    own.strand = other.strand AS same_strand
FROM wanted AS own JOIN genes AS other ON other.gene_no = own.other_no AND other.contig_no = own.contig_no
ORDER BY own.accession, own.step;

COMMENT ON TABLE gene_neighbours IS 'One row per gene with a known position and each of the three genes on either side.';
COMMENT ON COLUMN gene_neighbours.accession IS 'The entry.';
COMMENT ON COLUMN gene_neighbours.neighbour IS 'An entry near it on the same contig.';
COMMENT ON COLUMN gene_neighbours."offset" IS 'From -3 to 3: how many genes further along the contig the neighbour is.';
COMMENT ON COLUMN gene_neighbours.distance IS 'The bases between the two genes; negative if they overlap.';
COMMENT ON COLUMN gene_neighbours.same_strand IS 'Whether they are read in the same direction.';
