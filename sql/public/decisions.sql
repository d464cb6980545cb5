-- One row per decision ever made, also on findings that have gone.
-- A decision is never changed or deleted: a later one takes its place.
CREATE VIEW decisions AS
SELECT
    finding_id, status, note, curator, decided_at,
    coalesce(edited_name, detected_name) AS suggested_name,
    excluded, kind, summary, subjects, decision_id, step, undoes
FROM decision_log
ORDER BY decided_at, step, finding_id;

COMMENT ON VIEW decisions IS 'One row per decision ever made, also on findings that have gone.';
COMMENT ON COLUMN decisions.finding_id IS 'The finding.';
COMMENT ON COLUMN decisions.status IS 'The status that it was given.';
COMMENT ON COLUMN decisions.note IS 'The note written with this decision.';
COMMENT ON COLUMN decisions.curator IS 'Who decided.';
COMMENT ON COLUMN decisions.decided_at IS 'When, in UTC.';
COMMENT ON COLUMN decisions.suggested_name IS 'The name proposed at the time.';
COMMENT ON COLUMN decisions.excluded IS 'Entries that the curator left out of the finding.';
COMMENT ON COLUMN decisions.kind IS 'The kind of the finding.';
COMMENT ON COLUMN decisions.summary IS 'Its summary at the time.';
COMMENT ON COLUMN decisions.subjects IS 'Its subjects at the time, with their names and checksums.';
COMMENT ON COLUMN decisions.decision_id IS 'Unique, also between databases.';
COMMENT ON COLUMN decisions.step IS 'The highest step of a finding is in force. 0 for a merged decision that never was.';
COMMENT ON COLUMN decisions.undoes IS 'The decision that this one took back.';

CREATE VIEW latest_decisions AS
FROM decision_log
QUALIFY row_number() OVER (PARTITION BY finding_id ORDER BY step DESC, decided_at DESC, decision_id DESC) = 1;
