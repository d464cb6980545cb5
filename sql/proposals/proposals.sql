-- One row per finding that a detector proposes. It starts empty.
-- Built-in detectors and users' own fill the same table, and so join the same queue.
CREATE TABLE work.proposals (
    detector VARCHAR,  -- the file of a user's detector
    kind VARCHAR, priority DOUBLE, summary VARCHAR, suggested_name VARCHAR, suggested_action VARCHAR,
    against VARCHAR[],  -- NULL items are dropped
    members STRUCT(accession VARCHAR, role VARCHAR, group_label VARCHAR)[],
    -- Every subject takes `suggested_name` and these two, unless `edits` has its own. NULL leaves a field as it is.
    new_ec_numbers VARCHAR[], new_is_fragment BOOLEAN,
    edits STRUCT(accession VARCHAR, new_name VARCHAR, new_ec_numbers VARCHAR[])[],
    is_work BOOLEAN DEFAULT true,  -- false if there is nothing to fix
    compared_with VARCHAR[]  -- entries to align each subject with, besides its nearest neighbours
);
