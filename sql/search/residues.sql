-- One row: the residues in all searched sequences.
-- E-values grow in step with this number.
SELECT residues FROM search_space;
