-- One row per label of the input and label of a witness that means the same, by key, synonym or EC number.
-- These are the namesakes that can be found without a search.
CREATE TABLE work.kindred_labels AS
WITH own AS (FROM labels SEMI JOIN hearings USING (label)), other AS (FROM labels SEMI JOIN witnesses USING (label))
SELECT own.label, other.label AS other_label
FROM own JOIN (SELECT label, unnest(list_append(aliases, key)) AS key FROM other) AS other USING (key)
UNION
SELECT own.label, other.label
FROM (SELECT label, unnest(ecs) AS ec FROM own) AS own
-- Thousands of names share the number of a protein kinase, so only a number's commonest names stand for it.
JOIN (
    SELECT ec, unnest(max((species_count, label), $namesakes_sampled))[2] AS label
    FROM (SELECT label, species_count, unnest(ecs) AS ec FROM other) GROUP BY ec
) AS other USING (ec);

CREATE TABLE work.synonymous_labels AS SELECT label, other_label FROM related('kindred_labels') WHERE relation = 'same';
