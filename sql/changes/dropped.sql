-- One row per confirmed finding that vanished in the latest run, though one of its subjects is still there.
-- Its edit was never sent or applied, so the curator must hear of it.
SELECT id FROM changes JOIN latest_decisions ON finding_id = id
WHERE object = 'finding' AND change = 'vanished' AND status = 'confirmed'
    AND EXISTS (
        FROM (SELECT unnest(related) AS accession) JOIN entries USING (accession)
        WHERE accession NOT IN (SELECT accession FROM edits WHERE status IN ('confirmed', 'reported'))
    )
ORDER BY id
