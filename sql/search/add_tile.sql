-- One row per hit in a finished tile of the built-in search.
-- Tiles hold bit scores; E-values come from the size of this release.
INSERT INTO alignments
SELECT query, target, evalue_of(bitscore, length, length), tile.* EXCLUDE (query, target)
FROM read_parquet(getvariable('tile_path'), hive_partitioning = false) AS tile
JOIN sequences ON seq_id = target;
