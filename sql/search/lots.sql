-- One row per distinct sequence, with a random number that it keeps in every release.
-- Tiles are named after these, and frames are ordered by them.
SELECT lot(checksum) AS lot FROM sequences ORDER BY seq_id;
