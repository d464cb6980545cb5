-- One row per finding in $ids: what a curator sees of it now, and what a decision on it must record.
-- Columns are named as in decision_log.
SELECT
    finding_id, status, note AS standing_note, excluded, curator, decided_at, revision,
    CASE WHEN suggested_name IS DISTINCT FROM detected_name THEN suggested_name END AS edited_name,
    kind, summary, detected_name, fingerprint, subjects,
    coalesce(step, 0) AS step
FROM findings
JOIN finding_subjects USING (finding_id)
LEFT JOIN (SELECT finding_id, max(step) AS step FROM decision_log GROUP BY finding_id) USING (finding_id)
-- The range lets every scan skip ahead when there is one finding, as there is on each key in the UI.
WHERE finding_id BETWEEN list_min($ids::VARCHAR[]) AND list_max($ids::VARCHAR[])
    AND finding_id IN (SELECT unnest($ids::VARCHAR[]))
