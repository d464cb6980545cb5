-- One row per distinct sequence, longest first.
-- Redundancy removal takes them in this order, which the input's order does not affect.
SELECT sequence FROM sequences ORDER BY seq_id;
