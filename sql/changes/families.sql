-- One row per family and superfamily, with the identifier that it carries; then their splits and merges in change_log.
-- A group continues an earlier one if each shares more entries with the other than with any third.
CREATE TEMP TABLE new_groups AS UNPIVOT sequence_families ON family, superfamily INTO NAME object VALUE new_id;
CREATE TEMP TABLE old_groups AS UNPIVOT previous.sequence_families ON family, superfamily INTO NAME object VALUE old_id;
CREATE TEMP MACRO group_number(id) AS ltrim(id, 'SF')::INTEGER;

CREATE TEMP TABLE group_overlaps AS
SELECT new_groups.object, old_id, new_id, count(*) AS shared
FROM entry_links
JOIN new_groups USING (seq_id)
JOIN old_groups ON old_groups.seq_id = old_seq_id AND old_groups.object = new_groups.object
GROUP BY ALL;

CREATE TEMP TABLE group_ids AS
WITH continued AS (
    SELECT old_id, new_id FROM group_overlaps
    QUALIFY row_number() OVER (PARTITION BY old_id ORDER BY shared DESC, group_number(new_id)) = 1
        AND row_number() OVER (PARTITION BY new_id ORDER BY shared DESC, group_number(old_id)) = 1
),
-- An identifier that has gone is never given out again: users' notes and tables may still hold it.
used AS (
    SELECT object, max(group_number(old_id)) AS highest
    FROM (
        SELECT object, old_id FROM old_groups
        UNION ALL SELECT object, id FROM change_log WHERE object IN ('family', 'superfamily')
    )
    GROUP BY object
)
SELECT
    object,
    new_id,
    old_id IS NULL AS is_new,
    coalesce(
        old_id,
        if(object = 'family', 'F', 'SF')
            || highest + row_number() OVER (PARTITION BY object, old_id ORDER BY group_number(new_id))
    ) AS carried_id
FROM (SELECT DISTINCT object, new_id FROM new_groups) JOIN used USING (object) LEFT JOIN continued USING (new_id);

UPDATE sequence_families SET family = carried_id FROM group_ids WHERE family = new_id;
UPDATE sequence_families SET superfamily = carried_id FROM group_ids WHERE superfamily = new_id;
UPDATE superfamilies SET superfamily = carried_id FROM group_ids WHERE superfamily = new_id;
UPDATE family_cuts SET superfamily = carried_id FROM group_ids WHERE superfamily = new_id;
UPDATE family_cuts SET family = carried_id FROM group_ids WHERE family = new_id;
UPDATE family_cuts SET other_family = carried_id FROM group_ids WHERE other_family = new_id;

INSERT INTO change_log
WITH moves AS (SELECT object, old_id, carried_id, shared FROM group_overlaps JOIN group_ids USING (object, new_id))
SELECT getvariable('run_id'), *
FROM (
    SELECT object, carried_id, 'new', NULL, []::VARCHAR[] FROM group_ids WHERE is_new
    UNION ALL
    SELECT DISTINCT object, old_id, 'vanished', NULL, []::VARCHAR[] FROM old_groups ANTI JOIN group_ids ON carried_id = old_id
    UNION ALL
    SELECT
        object, old_id, 'split',
        'into ' || string_agg(concat(carried_id, ' (', shared, ')'), ', ' ORDER BY shared DESC, carried_id),
        list(carried_id ORDER BY shared DESC, carried_id)
    FROM moves GROUP BY object, old_id HAVING count(*) > 1
    UNION ALL
    SELECT
        object, carried_id, 'merged',
        'from ' || string_agg(concat(old_id, ' (', shared, ')'), ', ' ORDER BY shared DESC, old_id),
        list(old_id ORDER BY shared DESC, old_id)
    FROM moves GROUP BY object, carried_id HAVING count(*) > 1
)
ORDER BY ALL;

DROP TABLE new_groups;
DROP TABLE old_groups;
