-- One row per family: the name that most of its species use, and the share of species and names that it accounts for.
-- A vague name wins only where there is no other.
CREATE OR REPLACE TABLE family_names AS
WITH tallies AS (
    SELECT family, name_id, bool_and(quality = 'vague') AS is_vague, count(DISTINCT species) AS votes
    FROM judged JOIN sequence_families USING (seq_id) JOIN labels USING (label, name_id) GROUP BY family, name_id
)
SELECT family, nullif(min((is_vague, -votes, wording))[3], '') AS name,
    -min((is_vague, -votes))[2] / sum(votes) AS support
FROM tallies JOIN wordings USING (name_id) GROUP BY family ORDER BY family;

COMMENT ON TABLE family_names IS 'One row per family, with its consensus name.';
COMMENT ON COLUMN family_names.family IS 'The family.';
COMMENT ON COLUMN family_names.name IS 'The informative name that most species use, without hedges or isozyme numbers.';
COMMENT ON COLUMN family_names.support IS
    'The share of votes for that name. A species votes once for each name it uses.';
