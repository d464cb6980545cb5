-- The tables that outlive a build: one row per format, run, decision, change or kept alignment.
-- Every other table is computed afresh from the inputs.
CREATE TABLE protclust_format (version INTEGER NOT NULL);
INSERT INTO protclust_format VALUES (getvariable('format_version'));

CREATE TABLE runs (
    run_id INTEGER NOT NULL,
    command VARCHAR NOT NULL,
    started_at TIMESTAMP NOT NULL,
    seconds DOUBLE,
    release VARCHAR,
    version VARCHAR NOT NULL,
    inputs STRUCT(path VARCHAR, bytes BIGINT, sha256 VARCHAR)[] NOT NULL,
    settings VARCHAR NOT NULL,
    libraries VARCHAR NOT NULL,
    stages STRUCT(stage VARCHAR, seconds DOUBLE)[]
);

-- A row holds the finding's whole state after the decision, so the last row of a finding is all that matters.
CREATE TABLE decision_log (
    decision_id VARCHAR NOT NULL,
    finding_id VARCHAR NOT NULL,
    step INTEGER NOT NULL,  -- orders a finding's decisions, since curators' clocks differ; 0 if never in force here
    status VARCHAR NOT NULL,
    note VARCHAR,
    standing_note VARCHAR,  -- this note, or else the one before it
    edited_name VARCHAR,
    excluded VARCHAR[] NOT NULL,
    curator VARCHAR NOT NULL,
    decided_at TIMESTAMP NOT NULL,
    undoes VARCHAR,
    -- What was decided on.
    kind VARCHAR,
    summary VARCHAR,
    detected_name VARCHAR,
    fingerprint VARCHAR,
    subjects STRUCT(accession VARCHAR, name VARCHAR, checksum VARCHAR)[]
);

-- One row per earlier state of a finding that someone decided on, compared with its state now.
CREATE TABLE decision_checks (
    finding_id VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    differences VARCHAR,
    only_shrank BOOLEAN NOT NULL,
    successors STRUCT(old VARCHAR, new VARCHAR)[] NOT NULL
);

CREATE TABLE change_log (
    run_id INTEGER NOT NULL,
    object VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    change VARCHAR NOT NULL,
    detail VARCHAR,
    related VARCHAR[] NOT NULL
);

CREATE TABLE kept_alignments (
    key VARCHAR NOT NULL,
    group_id VARCHAR,
    total INTEGER,
    accessions VARCHAR[],
    rows VARCHAR[],
    consensus VARCHAR,
    newick VARCHAR
);

-- Whatever is not listed here is the user's, and goes on to the next release.
CREATE TABLE protclust_objects (kind VARCHAR NOT NULL, name VARCHAR NOT NULL);
