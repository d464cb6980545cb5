-- One row per line of DIAMOND's or MMseqs2's output.
-- DIAMOND gives identity as a percentage, and MMseqs2 as a fraction.
CREATE TEMP VIEW reported_hits AS
SELECT * REPLACE (identity / if(getvariable('engine') LIKE 'diamond%', 100, 1) AS identity)
FROM read_csv(
    getvariable('table_path'), delim = '\t', header = false, auto_detect = false, hive_partitioning = false,
    columns = {
        query_id: 'INTEGER', target_id: 'INTEGER', identity: 'FLOAT', columns: 'INTEGER', mismatches: 'INTEGER',
        gaps: 'INTEGER', query_start: 'INTEGER', query_end: 'INTEGER', target_start: 'INTEGER',
        target_end: 'INTEGER', evalue: 'DOUBLE', bitscore: 'FLOAT'
    }
);
