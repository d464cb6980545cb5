-- One row per entry.
-- An imported hit table's identifiers are matched against these.
SELECT accession FROM entries;
