-- One row: the residues in all searched sequences.
-- Blocks for a cluster are sized from it.
SELECT residues FROM search_state;
