-- One row per distinct name: its key, its subunit, its words, and how much it says.
-- Entries are namesakes when their names have one key. Regular expressions run here, once for each name or word.
CREATE TABLE work.plain_names AS
SELECT name, unhedged_name(name) AS unhedged, plain_name(name) AS plain,
    regexp_extract(name[length(unhedged) + 1:], '(, [a-z/]+(ic|drial|mal))( precursor)?$', 1) AS location
FROM (SELECT DISTINCT coalesce(name, '') AS name FROM entries);

CREATE TABLE work.names AS
WITH used AS (
    -- A cofactor is no function: "ATP-binding protein" says no more than "binding protein".
    SELECT plain, unnest(tokens(regexp_replace(plain,
        '(?i)\b([AG][MT]P|[DR]NA|FAD|FMN|SAM|NADP?H?(\(P\)H?)?|PLP|CoA)[- ](binding|dependent|linked)',
        'binding', 'g'))) AS token
    FROM (SELECT DISTINCT plain FROM plain_names)
),
graded AS MATERIALIZED (
    SELECT token, lower(token) AS word, grade_of(token) AS grade, is_phenotype_word(word) AS is_phenotype
    FROM (SELECT DISTINCT token FROM used)
),
worded AS (
    SELECT plain, max(grade) AS best, bool_or(grade = 'symbol') AS has_symbol, bool_or(is_phenotype) AS has_phenotype,
        list_distinct(list(word) FILTER (grade <> 'empty')) AS words,
        list_distinct(list(word) FILTER (grade IN ('broad', 'specific'))) AS terms,
        list_distinct(list(word[:6]) FILTER (grade IN ('symbol', 'specific') AND is_topic_word(word))) AS topics
    FROM used JOIN graded USING (token) GROUP BY plain
),
split AS MATERIALIZED (
    SELECT *, regexp_extract(plain,
        '(?i)^(.+?),? (?:(?:subunit|chain|component) (\S+)|(\S+)[ -](?:subunit|chain|component))$',
        ['stem', 'after', 'before']) AS parts
    FROM plain_names
)
SELECT name, unhedged, plain, location, nullif(parts.stem, '') AS stem, nullif(parts.after || parts.before, '') AS subunit_text,
    if(length(subunit_text) = 1, subunit_text, lower(subunit_text)) AS subunit, squeezed(stem) AS stem_key,
    coalesce(stem_key || '/' || subunit, squeezed(plain)) AS key, dense_rank() OVER (ORDER BY key)::INTEGER AS name_id,
    coalesce(words, []) AS words, coalesce(terms, []) AS terms, coalesce(topics, []) AS topics,
    coalesce(has_phenotype, false) AS has_phenotype,
    regexp_matches(name, '(?i)uncharacteri[sz]ed|hypothetical|unknown|\b(UPF|DUF)\d') AS admits_ignorance,
    CASE WHEN contains(lower(name), 'shotgun sequence') THEN 'vague'
        -- A family, a domain or a pathway is not yet a function.
        WHEN best = 'specific' THEN CASE WHEN regexp_matches(name, '(?i)(family|domain|uncharacteri[sz]ed)\b')
            THEN 'broad'
            WHEN regexp_matches(name, '(?i)(synthesis|abolism|utili[sz]ation) protein$') THEN 'broad'
            ELSE 'specific' END
        WHEN best IS NULL OR best IN ('empty', 'serial') THEN 'vague'
        WHEN admits_ignorance THEN if(best = 'broad', 'broad', 'vague')
        WHEN best = 'broad' AND NOT has_symbol THEN 'broad'
        ELSE 'symbol' END AS quality
FROM split LEFT JOIN worded USING (plain);
