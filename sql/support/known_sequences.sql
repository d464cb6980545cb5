-- One row per sequence of `known_entries`.
-- Later steps look sequences up here, without asking where they came from.
CREATE TABLE work.cited_sequences AS
SELECT -1 - seq_id AS seq_id, checksum, length, sequence, family_name FROM reference_sequences
WHERE -1 - seq_id IN (SELECT seq_id FROM known_entries);

CREATE VIEW work.known_sequences AS
SELECT seq_id, checksum, length, sequence FROM sequences
UNION ALL SELECT seq_id, checksum, length, sequence FROM cited_sequences;

CREATE VIEW work.known_proteins AS
SELECT known_entries.* EXCLUDE (unit, source), sequence FROM known_entries JOIN known_sequences USING (seq_id);
