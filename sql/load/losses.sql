-- One row: how many entries the database had, and how many of them the input lacks.
-- An input that lacks most of them is probably the wrong file.
SELECT count(*), count(*) FILTER (accession NOT IN (SELECT alias FROM accession_aliases))
FROM previous.entries
