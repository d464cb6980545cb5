-- One row per decision on the findings in $ids, the earliest first.
-- A new decision names those that it replaces, and may not overturn a colleague's unseen.
SELECT * EXCLUDE (proposed, subjects, summary), (
    SELECT reopened_because FROM decision_checks AS checks WHERE checks.decision_id = log.decision_id
) IS NOT NULL AS is_outdated
FROM decision_log AS log
WHERE finding_id BETWEEN $first AND $last AND finding_id IN (SELECT unnest($ids::VARCHAR[]))
ORDER BY step, decided_at, decision_id
