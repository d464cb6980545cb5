-- One row: how `alignments` was made.
-- The next release reuses alignments only if the engine is the same and the floor is low enough.
CREATE TABLE search_state AS
SELECT getvariable('engine') AS engine, getvariable('bits_floor')::DOUBLE AS bits_floor, residues
FROM search_space;

-- The expected hits of this score when the shorter sequence searches all representatives.
-- As in SYSTERS, anything under 1e-180 is 0.
CREATE MACRO expected_hits(bitscore, length, residues) AS
CASE
    WHEN log2(length::DOUBLE * residues) - bitscore < log2(1e-180) THEN 0
    ELSE pow(2, log2(length::DOUBLE * residues) - bitscore)
END;

CREATE MACRO evalue_of(bitscore, length_a, length_b) AS
expected_hits(bitscore, least(length_a, length_b), (SELECT residues FROM search_state));

CREATE TABLE alignments (
    query_id INTEGER,
    target_id INTEGER,
    evalue DOUBLE,
    bitscore FLOAT,
    identity FLOAT,
    query_start INTEGER,
    query_end INTEGER,
    target_start INTEGER,
    target_end INTEGER
);

CREATE TEMP TABLE searched_before (seq_id INTEGER, old_id INTEGER, length INTEGER);
