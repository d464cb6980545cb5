-- One row per finding in $ids: what a curator sees of it now, and what a decision on it must record.
-- Columns are named as in decision_log. The range lets every scan skip ahead when there is one finding.
WITH wanted AS (SELECT unnest($ids::VARCHAR[]) AS finding_id),
detected AS (
    SELECT
        finding_id,
        list_sort(list({
            'accession': accession, 'new_name': new_name, 'new_ec_numbers': new_ec_numbers, 'new_is_fragment': new_is_fragment
        })) AS detectors_proposal
    FROM detected_edits SEMI JOIN wanted USING (finding_id)
    WHERE finding_id BETWEEN $first AND $last
    GROUP BY finding_id
)
SELECT
    finding_id,
    coalesce(status, 'open') AS status,
    edited_name, edited_ec_numbers, edited_is_fragment,
    coalesce(entry_edits, []) AS entry_edits,
    coalesce(excluded, []) AS excluded,
    coalesce(turned, []) AS turned,
    (SELECT arg_max(version, run_id) FROM runs) AS detected_by,
    finding.kind, finding.summary, present.fingerprint, present.subjects,
    if(keeps_proposal, detected_name, suggested_name) AS detected_name,
    coalesce(if(keeps_proposal, proposed, detectors_proposal), []) AS proposed,
    -- For a finding that is turned back.
    if(len(turned) > 0, {'detected_name': suggested_name, 'proposed': detectors_proposal}, NULL) AS unturned
FROM detected_findings AS finding
SEMI JOIN wanted USING (finding_id)
JOIN finding_subjects AS present USING (finding_id)
LEFT JOIN detected USING (finding_id)
LEFT JOIN latest_decisions USING (finding_id)
WHERE finding_id BETWEEN $first AND $last
