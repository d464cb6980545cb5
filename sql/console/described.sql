-- One row per view, table or macro that is public or is the user's own, with its columns or parameters.
-- The console's schema browser and the manual show these. What has no description is internal, and may change.
WITH relations AS (
    SELECT database_name, schema_name, view_name AS name, 'view' AS kind, comment FROM duckdb_views() WHERE NOT internal
    UNION ALL
    SELECT database_name, schema_name, table_name, 'table', comment FROM duckdb_tables()
),
columns AS (
    SELECT
        database_name, schema_name, table_name AS name,
        list({'name': column_name, 'type': data_type, 'description': coalesce(comment, '')} ORDER BY column_index) AS columns
    FROM duckdb_columns() WHERE database_name = current_database()
    GROUP BY ALL
),
described AS (
    SELECT database_name, schema_name, name, kind, comment, columns FROM relations JOIN columns USING (database_name, schema_name, name)
    UNION ALL
    SELECT
        database_name, schema_name, function_name, 'macro', comment,
        list_transform(parameters, lambda p: {'name': p, 'type': '', 'description': ''})
    FROM duckdb_functions() WHERE NOT internal AND database_name = current_database()
)
SELECT if(schema_name = 'main', name, schema_name || '.' || name) AS name, kind, coalesce(comment, '') AS description, columns
FROM (SELECT *, schema_name <> 'main' OR name NOT IN (SELECT name FROM protclust_objects) AS is_users FROM described)
WHERE comment IS NOT NULL OR is_users
ORDER BY
    is_users,
    list_position(['findings', 'edits', 'finding_entries', 'proteins', 'verdicts', 'memberships', 'hits', 'decisions'], name) NULLS LAST,
    kind = 'macro',
    name
