-- One row per other group that shares entries with the place $place_no: the $limit largest overlaps of each kind.
-- They are the ways to move on from a page. An entry counts as a group of itself.
WITH inside AS (
    SELECT entry_no FROM place_members WHERE place_no = $place_no UNION ALL SELECT $place_no
),
shares AS (
    SELECT place_no, count(*) AS shared
    FROM place_members SEMI JOIN inside USING (entry_no)
    WHERE place_no != $place_no
    GROUP BY place_no
)
SELECT kind, id, name, size, shared
FROM places JOIN shares USING (place_no)
QUALIFY row_number() OVER (PARTITION BY kind ORDER BY shared DESC, place_no) <= $limit
ORDER BY list_position($kinds, kind), shared DESC, place_no
