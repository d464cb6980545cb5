-- One row per sequence and name that is part of a protein.
-- A declared fragment needs no correction, so it ranks far below an undeclared one.
INSERT INTO proposals BY NAME
SELECT 'fragment' AS kind, 0.05 AS priority,
    format('{} (''{}'', {} aa) is a declared fragment.', accession, name, length) AS summary,
    side([accession], 'subject', 'fragment') AS members
FROM judged WHERE is_fragment;
