-- One row per thing that a curator decides, with the decision in force.
-- A decision holds only for what it was made on, so a finding whose subjects have changed is open again.
CREATE VIEW findings AS
WITH verdicts AS (
    SELECT
        latest.* EXCLUDE (kind, summary, detected_name, excluded),
        detected_name AS decided_name,
        -- What was confirmed of all subjects still holds for those that remain.
        CASE WHEN differences IS NOT NULL AND (status = 'dismissed' OR (status IN ('confirmed', 'reported') AND NOT only_shrank))
            THEN 'Was ' || status || ', but since then ' || differences || '.'
        END AS reopened_because,
        status IN ('confirmed', 'reported') AND reopened_because IS NULL AS is_accepted,
        CASE WHEN successors IS NULL THEN excluded ELSE list_sort(list_distinct(
            list_filter(excluded, lambda x: NOT list_contains(list_transform(successors, lambda s: s.old), x))
            || list_transform(list_filter(successors, lambda s: list_contains(excluded, s.old)), lambda s: s.new)
        )) END AS excluded
    FROM latest_decisions AS latest LEFT JOIN decision_checks USING (finding_id, fingerprint)
)
SELECT
    finding_id,
    kind,
    priority,
    CASE WHEN reopened_because IS NULL THEN coalesce(status, 'open') ELSE 'open' END AS status,
    summary,
    -- A report must propose the name that the curator accepted, even if a later release suggests another.
    coalesce(edited_name, CASE WHEN is_accepted THEN decided_name ELSE suggested_name END) AS suggested_name,
    -- The detector's action goes with the detector's name.
    CASE WHEN coalesce(edited_name, CASE WHEN is_accepted THEN decided_name END) <> detected_findings.suggested_name
        THEN NULL ELSE suggested_action
    END AS suggested_action,
    detected_findings.* EXCLUDE (finding_id, kind, priority, summary, suggested_name, suggested_action),
    detected_findings.suggested_name AS detected_name,
    standing_note AS note,
    curator,
    decided_at,
    coalesce(excluded, []) AS excluded,
    reopened_because,
    concat(finding_subjects.fingerprint, ':', decision_id) AS revision
FROM detected_findings
JOIN finding_subjects USING (finding_id)
LEFT JOIN verdicts USING (finding_id);

COMMENT ON VIEW findings IS 'One row per thing that a curator decides, with the decision in force.';
COMMENT ON COLUMN findings.finding_id IS 'Stays the same from release to release.';
COMMENT ON COLUMN findings.kind IS 'What the finding claims, such as misannotation or fragment.';
COMMENT ON COLUMN findings.priority IS 'From 0 to 1; higher first.';
COMMENT ON COLUMN findings.status IS 'open, confirmed, dismissed, deferred or reported.';
COMMENT ON COLUMN findings.summary IS 'The finding in one sentence.';
COMMENT ON COLUMN findings.suggested_name IS 'The name that the curator gave or accepted, or else the detector''s.';
COMMENT ON COLUMN findings.suggested_action IS 'What to do about it.';
COMMENT ON COLUMN findings.against IS 'What speaks against the finding.';
COMMENT ON COLUMN findings.likely_source IS 'The entry or rule that an error probably spread from.';
COMMENT ON COLUMN findings.family IS 'The family concerned.';
COMMENT ON COLUMN findings.clan_cluster IS 'The CLAN cluster concerned.';
COMMENT ON COLUMN findings.detector IS 'The detector that found it.';
COMMENT ON COLUMN findings.detected_name IS 'The name that the detector suggests.';
COMMENT ON COLUMN findings.note IS 'The latest note.';
COMMENT ON COLUMN findings.curator IS 'Who made the latest decision.';
COMMENT ON COLUMN findings.decided_at IS 'When, in UTC.';
COMMENT ON COLUMN findings.excluded IS 'Entries that the curator left out.';
COMMENT ON COLUMN findings.reopened_because IS 'What has changed since the decision, if that opened the finding again.';
COMMENT ON COLUMN findings.revision IS 'Changes with each decision, and when the subjects change.';

COMMENT ON TABLE finding_entries IS 'One row per entry in a finding.';
COMMENT ON COLUMN finding_entries.finding_id IS 'The finding.';
COMMENT ON COLUMN finding_entries.accession IS 'The entry.';
COMMENT ON COLUMN finding_entries.role IS 'subject (it would be changed, unless findings.excluded lists it) or evidence.';
COMMENT ON COLUMN finding_entries.group_label IS 'The side that it is on, in words.';

COMMENT ON TABLE finding_neighbours IS 'One row per subject of a finding and near relative, with their alignment.';
COMMENT ON COLUMN finding_neighbours.finding_id IS 'The finding.';
COMMENT ON COLUMN finding_neighbours.accession IS 'The subject.';
COMMENT ON COLUMN finding_neighbours.neighbour IS 'The relative.';
COMMENT ON COLUMN finding_neighbours.identity IS 'The fraction of the alignment that is identical.';
COMMENT ON COLUMN finding_neighbours.coverage IS 'The fraction of the subject that is aligned.';
COMMENT ON COLUMN finding_neighbours.neighbour_coverage IS 'The fraction of the relative that is aligned.';
COMMENT ON COLUMN finding_neighbours.evalue IS 'The E-value of the alignment.';
COMMENT ON COLUMN finding_neighbours.seq_start IS 'The subject''s first aligned residue, from 1.';
COMMENT ON COLUMN finding_neighbours.seq_end IS 'Its last.';
COMMENT ON COLUMN finding_neighbours.neighbour_start IS 'The relative''s first aligned residue.';
COMMENT ON COLUMN finding_neighbours.neighbour_end IS 'Its last.';
