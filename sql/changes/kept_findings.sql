-- One row per subject of an accepted finding that a new version of protclust no longer lists; then that finding again.
-- The curator's word outranks the detectors', so the edit stays in reports and `apply` until the entry changes.
CREATE TEMP MACRO kept_caveat() AS 'This version of protclust would not list all of these. They stay, as a curator accepted the change.';

CREATE TEMP TABLE kept_subjects AS
SELECT finding_id, old.accession
FROM previous.detected_findings AS finding
JOIN (SELECT finding_id, decision_id, status, excluded FROM latest_decisions) USING (finding_id)
ANTI JOIN (FROM previous.decision_checks WHERE reopened_because IS NOT NULL) USING (decision_id)
JOIN previous.finding_entries AS old USING (finding_id)
JOIN entry_links AS link ON link.old_accession = old.accession AND link.accession = old.accession
WHERE status IN ('confirmed', 'reported') AND role = 'subject'
    AND NOT (is_redescribed OR is_resequenced OR is_fragment <> was_fragment)
    AND (
        list_contains(against, kept_caveat())
        OR (SELECT arg_max(version, run_id) FROM previous.runs) <> (SELECT arg_max(version, run_id) FROM runs)
    )
    -- An entry that is still asked about takes its decision along.
    AND (_topic(kind), old.accession) NOT IN (SELECT (_topic(kind), unnest(accessions)) FROM present_findings)
QUALIFY bool_or(NOT list_contains(excluded, old.accession)) OVER (PARTITION BY finding_id);

INSERT INTO detected_findings BY NAME
SELECT finding.* REPLACE (memberships.family AS family, memberships.clan_cluster AS clan_cluster)
FROM previous.detected_findings AS finding
JOIN (SELECT finding_id, min(accession) AS accession FROM kept_subjects GROUP BY ALL) USING (finding_id)
JOIN memberships USING (accession)
ANTI JOIN detected_findings USING (finding_id);

UPDATE detected_findings SET against = list_append(against, kept_caveat())
WHERE finding_id IN (SELECT finding_id FROM kept_subjects) AND NOT list_contains(against, kept_caveat());

DELETE FROM finding_entries USING kept_subjects AS kept  -- where it has become evidence
WHERE (finding_entries.finding_id, finding_entries.accession) = (kept.finding_id, kept.accession);

INSERT INTO finding_entries BY NAME
FROM previous.finding_entries
SEMI JOIN (SELECT DISTINCT finding_id FROM kept_subjects) USING (finding_id)
SEMI JOIN all_proteins USING (accession)
ANTI JOIN finding_entries AS present USING (finding_id, accession)
WHERE role <> 'subject' OR (finding_id, accession) IN (SELECT (finding_id, accession) FROM kept_subjects);

INSERT INTO detected_edits BY NAME FROM previous.detected_edits SEMI JOIN kept_subjects USING (finding_id, accession);

INSERT INTO finding_neighbours BY NAME
FROM previous.finding_neighbours SEMI JOIN kept_subjects USING (finding_id, accession)
WHERE neighbour IN (SELECT accession FROM all_proteins);
