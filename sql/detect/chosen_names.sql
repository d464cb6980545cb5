-- One row per case, with the name that has the most votes, and the share of votes that went to its function.
-- `lowest` is NULL if some claim of the case has no near neighbour of that name.
CREATE TABLE work.chosen_names AS
WITH pooled AS (
    SELECT case_id, name_id, sum(votes) AS votes, min(identity) AS lowest, max(identity) AS highest,
        max(coverage) AS coverage, arg_max(label, ranking(votes, label)) AS label, count(*) AS offers
    FROM candidate_names GROUP BY case_id, name_id
)
SELECT case_id, name_id, label, ecs, quality, function, coverage, size,
    CASE WHEN offers = size THEN lowest END AS lowest, highest,
    sum(votes) OVER (PARTITION BY case_id, function) / sum(votes) OVER (PARTITION BY case_id) AS share
FROM pooled JOIN labels USING (label, name_id)
JOIN (SELECT case_id, count(*) AS size FROM cases GROUP BY case_id) USING (case_id)
QUALIFY row_number() OVER (PARTITION BY case_id ORDER BY votes DESC, name_id) = 1;
