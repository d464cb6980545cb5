-- One row per state of a finding that someone decided on and that is no longer its state, with what differs.
-- The findings view reopens a finding by this. An accession that has only become secondary is no difference.
DELETE FROM decision_checks;

INSERT INTO decision_checks
WITH states AS (
    SELECT DISTINCT ON (finding_id, decided.fingerprint)
        finding_id, decided.fingerprint, decided.subjects AS before, present.subjects AS now
    FROM decision_log AS decided JOIN finding_subjects AS present USING (finding_id)
    WHERE decided.fingerprint <> present.fingerprint
),
before AS (
    SELECT finding_id, fingerprint, s.accession AS old, coalesce(aliases.accession, s.accession) AS accession, s.name, s.checksum
    FROM (SELECT finding_id, fingerprint, unnest(before) AS s FROM states)
    LEFT JOIN accession_aliases AS aliases ON alias = s.accession
),
now AS (SELECT finding_id, fingerprint, unnest(now, recursive := true) FROM states),
compared AS (
    SELECT
        finding_id, fingerprint, accession, old,
        now.checksum IS NULL AS is_lost,
        CASE
            WHEN before.checksum IS NULL THEN accession || ' has joined it'
            WHEN now.checksum IS NULL THEN old || ' has left it'
            -- Of several entries merged into one, it is enough that one was as the result is.
            WHEN bool_or((before.name, before.checksum) IS NOT DISTINCT FROM (now.name, now.checksum))
                OVER (PARTITION BY finding_id, fingerprint, accession) THEN NULL
            ELSE concat_ws(
                ' and ',
                CASE WHEN before.name IS DISTINCT FROM now.name
                    THEN concat(accession, ' was renamed from ''', before.name, ''' to ''', now.name, '''') END,
                CASE WHEN before.checksum <> now.checksum THEN 'the sequence of ' || accession || ' has changed' END
            )
        END AS difference
    FROM before FULL JOIN now USING (finding_id, fingerprint, accession)
)
SELECT
    finding_id,
    fingerprint,
    array_to_string((list(difference ORDER BY is_lost, difference) FILTER (difference IS NOT NULL))[:3], '; ')
        || if(count(difference) > 3, '; and ' || count(difference) - 3 || ' more', ''),
    count(difference) FILTER (NOT is_lost) = 0,
    coalesce(list({'old': old, 'new': accession}) FILTER (old <> accession), [])
FROM compared
GROUP BY ALL;
