-- One row per sequence: its refined superfamily and family.
-- Redundant sequences follow their representative.
CREATE OR REPLACE TEMP TABLE clustered AS
SELECT redundancy.seq_id, superfamily, family
FROM found_families
JOIN leaves USING (leaf)
JOIN redundancy ON rep_id = leaves.seq_id;
