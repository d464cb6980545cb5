-- One row per finding in $ids: what a curator sees of it now, and what a decision on it must record.
-- Columns are named as in decision_log.
SELECT
    finding_id, status, note AS standing_note, excluded, curator, decided_at, revision,
    edited_name, if(edited_name IS NULL, suggested_name, detected_name) AS detected_name,
    kind, summary, fingerprint, subjects,
    coalesce(step, 0) AS step
FROM findings
JOIN finding_subjects USING (finding_id)
LEFT JOIN (SELECT finding_id, step, edited_name FROM latest_decisions) USING (finding_id)
-- The range lets every scan skip ahead when there is one finding, as there is on each key in the UI.
WHERE finding_id BETWEEN list_min($ids::VARCHAR[]) AND list_max($ids::VARCHAR[])
    AND finding_id IN (SELECT unnest($ids::VARCHAR[]))
