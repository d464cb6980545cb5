-- One row per distinct name, without what distinguishes entries but not functions.
-- Regular expressions run here and in the next steps, once for each name or word and never for each entry.
CREATE TABLE work.plain_names AS
WITH unhedged AS MATERIALIZED (
    SELECT name, unhedged_name(name) AS unhedged, plain_name(name) AS plain
    FROM (SELECT DISTINCT coalesce(name, '') AS name FROM entries)
)
SELECT *, regexp_extract(name[length(unhedged) + 1:], '(, [a-z/]+(ic|drial|mal))( precursor)?$', 1) AS location
FROM unhedged;
