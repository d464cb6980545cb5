-- One row per hit in some finished tiles of the built-in search.
-- Tiles hold bit scores; E-values come from the size of this release.
CREATE OR REPLACE TEMP VIEW found AS
SELECT query_id, target_id, floored(evalue) AS evalue, * EXCLUDE (query_id, target_id, evalue)
FROM (
    SELECT
        query AS query_id,
        target AS target_id,
        evalue_of(bitscore, q.length, t.length) AS evalue,
        tile.* EXCLUDE (query, target)
    FROM read_parquet(getvariable('tile_paths'), hive_partitioning = false) AS tile
    JOIN sequences AS q ON q.seq_id = query
    JOIN sequences AS t ON t.seq_id = target
    OFFSET 0  -- or DuckDB works out the E-value again wherever it is named
)
WHERE evalue <= getvariable('max_evalue') * getvariable('shrinkage_allowed');
