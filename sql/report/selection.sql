-- One row per finding to report, the most urgent first.
-- The revision lets the report mark as reported only what it showed.
SELECT finding_id, kind, status, summary, revision
FROM findings
WHERE ($statuses::VARCHAR[] IS NULL OR list_contains($statuses::VARCHAR[], status))
  AND ($kinds::VARCHAR[] IS NULL OR list_contains($kinds::VARCHAR[], kind))
ORDER BY priority DESC, finding_id;
