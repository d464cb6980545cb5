-- One row per entry of the previous release and its successor, if any; then a row in change_log for each difference.
-- Families and findings are followed through these links, also where an accession has become secondary.
CREATE TEMP TABLE entry_links AS
SELECT
    old.accession AS old_accession, new.accession,
    old.seq_id AS old_seq_id, new.seq_id,
    old.name AS old_name, new.name,
    old_sequences.length AS old_length, sequences.length,
    old_sequences.checksum <> sequences.checksum AS is_resequenced,
    old.is_fragment AS was_fragment, new.is_fragment,
    (old.name, old.description, old.ec_numbers) IS DISTINCT FROM (new.name, new.description, new.ec_numbers) AS is_redescribed
FROM previous.entries AS old
JOIN previous.sequences AS old_sequences ON old_sequences.seq_id = old.seq_id
LEFT JOIN accession_aliases AS aliases ON alias = old.accession
LEFT JOIN entries AS new ON new.accession = aliases.accession
LEFT JOIN sequences ON sequences.seq_id = new.seq_id;

INSERT INTO change_log
SELECT getvariable('run_id'), 'entry', *
FROM (
    SELECT accession, 'added', name, []::VARCHAR[] FROM entries ANTI JOIN entry_links USING (accession)
    UNION ALL
    SELECT old_accession, 'removed', old_name, [] FROM entry_links WHERE accession IS NULL
    UNION ALL
    SELECT old_accession, 'merged', 'now ' || string_agg(accession, ', ' ORDER BY accession), list(accession ORDER BY accession)
    FROM entry_links WHERE accession <> old_accession GROUP BY old_accession
    UNION ALL
    SELECT accession, 'renamed', concat('from ''', old_name, ''' to ''', name, ''''), []
    FROM entry_links WHERE accession = old_accession AND name IS DISTINCT FROM old_name
    UNION ALL
    SELECT accession, 'resequenced', concat('from ', old_length, ' to ', length, ' aa'), []
    FROM entry_links WHERE accession = old_accession AND is_resequenced
)
ORDER BY ALL;
