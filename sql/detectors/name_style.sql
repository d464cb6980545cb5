-- One row per rule of the naming guidelines and wording that breaks it, however many entries have it.
-- An edit mends all of a name's faults, so that two findings never ask different things of one entry.
INSERT INTO proposals BY NAME
WITH faulted AS (SELECT accession, name, new_name, len(faults) > 1 AS has_more, unnest(faults) AS broken
    FROM style_faults),
grouped AS (
    SELECT broken.fault AS fault, min(broken.priority) AS priority, min(broken.caveat) AS warning,
        list(accession ORDER BY accession) AS subjects,
        list({accession: accession, new_name: new_name} ORDER BY accession) AS edits,
        arg_min(name, accession) AS example, min(name) = max(name) AS is_one_name,
        CASE WHEN min(new_name) = max(new_name) THEN min(new_name) END AS shared_name, count_if(has_more) AS with_more
    FROM faulted GROUP BY broken.rule, broken.fault
)
SELECT 'name_style' AS kind, priority,
    format('{} {} {}{}.', who(subjects), verb(subjects, 'has', 'have'), fault,
        if(contains(fault, quoted(lower(example))), '', if(is_one_name, ': ', ', as in ') || quoted(example)))
            AS summary,
    shared_name AS suggested_name,
    CASE WHEN shared_name IS NULL THEN 'Give each entry its mended name.' END AS suggested_action,
    [warning, caveat(with_more > 0, counted(with_more, 'edit also mends', 'edits also mend') || ' other faults.')]
        AS against,
    side(subjects, 'subject', 'badly formed name') AS members, edits
FROM grouped;
