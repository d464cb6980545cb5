-- One row per finding, the most urgent first.
-- The whole queue is held in memory, so that moving and filtering never wait for the file.
SELECT finding_id, kind, priority, summary, status, revision
FROM findings
ORDER BY priority DESC, finding_id;
