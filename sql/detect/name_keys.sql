-- One row per distinct name, with its subunit and the number of its key.
-- Entries are namesakes when their names have one key.
CREATE TABLE work.name_keys AS
WITH split AS MATERIALIZED (
    SELECT *, regexp_extract(plain,
        '(?i)^(.+?),? (?:(?:subunit|chain|component) (\S+)|(\S+)[ -](?:subunit|chain|component))$',
        ['stem', 'after', 'before']) AS parts
    FROM plain_names
),
keyed AS MATERIALIZED (
    SELECT * EXCLUDE (parts), nullif(parts.stem, '') AS stem, nullif(parts.after || parts.before, '') AS subunit_text,
        if(length(subunit_text) = 1, subunit_text, lower(subunit_text)) AS subunit,
        squeezed(coalesce(stem, plain)) AS letters
    FROM split
)
SELECT * EXCLUDE (letters), CASE WHEN stem IS NOT NULL THEN letters END AS stem_key,
    dense_rank() OVER (ORDER BY letters || coalesce('/' || subunit, ''))::INTEGER AS name_id
FROM keyed;
