-- One row per hit: how alike the two sequences are as wholes.
-- Unlike an E-value, this does not grow with length, and one shared domain counts for little.
CREATE OR REPLACE TEMP VIEW similarities AS
SELECT query_leaf, target_leaf, ceil(10000 * bitscore / (2 * query_length))::INTEGER AS similarity
FROM leaf_hits;
