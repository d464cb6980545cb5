-- One row per distinct name, with what it says; and one per label, which is a name's key with a set of EC numbers.
-- Entries are namesakes when their names have one key. Regular expressions run here, once a name.
CREATE OR REPLACE TEMP TABLE plain_names AS
SELECT name, unhedged_name(name) AS unhedged, plain_name(name) AS plain FROM (SELECT DISTINCT coalesce(name, '') AS name FROM entries);

CREATE OR REPLACE TEMP TABLE names AS
WITH used AS (
    -- A cofactor is no function: "ATP-binding protein" says no more than "binding protein".
    SELECT plain, unnest(tokens(regexp_replace(plain,
        '(?i)\b([AG]TP|[DR]NA|FAD|FMN|SAM|NADP?H?(\(P\)H?)?|PLP|CoA)[- ](binding|dependent)', '\3', 'g'))) AS token
    FROM (SELECT DISTINCT plain FROM plain_names)
),
graded AS MATERIALIZED (
    SELECT token, lower(token) AS word, grade_of(token) AS grade, is_phenotype_word(word) AS is_phenotype
    FROM (SELECT DISTINCT token FROM used)
),
worded AS (
    SELECT plain, max(grade) AS best, bool_or(grade = 'symbol') AS has_symbol, bool_or(is_phenotype) AS has_phenotype,
        list_distinct(list(word) FILTER (grade <> 'empty')) AS words,
        list_distinct(list(word) FILTER (grade IN ('broad', 'specific'))) AS terms
    FROM used JOIN graded USING (token) GROUP BY plain
),
split AS MATERIALIZED (
    SELECT *, regexp_extract(plain, '(?i)^(.+?),? (?:(?:subunit|chain|component) (\S+)|(\S+)[ -](?:subunit|chain|component))$',
        ['stem', 'after', 'before']) AS parts
    FROM plain_names
)
SELECT name, unhedged, plain, nullif(parts.stem, '') AS stem, nullif(parts.after || parts.before, '') AS subunit_text,
    if(length(subunit_text) = 1, subunit_text, lower(subunit_text)) AS subunit, squeezed(stem) AS stem_key,
    coalesce(stem_key || '/' || subunit, squeezed(plain)) AS key,
    coalesce(words, []) AS words, coalesce(terms, []) AS terms, coalesce(has_phenotype, false) AS has_phenotype,
    CASE WHEN best = 'specific' THEN 'specific'
        WHEN best IS NULL OR best IN ('empty', 'serial') THEN 'vague'
        WHEN regexp_matches(name, '(?i)uncharacteri[sz]ed|hypothetical|unknown|\b(UPF|DUF)\d') THEN if(best = 'broad', 'broad', 'vague')
        WHEN best = 'broad' AND NOT has_symbol THEN 'broad'
        ELSE 'symbol' END AS quality
FROM split LEFT JOIN worded USING (plain);

CREATE OR REPLACE TEMP TABLE judged AS
SELECT accession, seq_id, unit, length, names.name, is_fragment,
    regexp_full_match(accession, '[A-Z]\d[A-Z\d]{4,8}-\d+') AS is_isoform, coalesce(reviewed, false) AS reviewed,
    dense_rank() OVER (ORDER BY key)::INTEGER AS name_id,
    dense_rank() OVER (ORDER BY key, ecs)::INTEGER AS label,
    ecs,
    -- Without an organism, each group of similar sequences stands for one species.
    coalesce(species, 'unit ' || unit) AS species, species IS NOT NULL AS has_species,
    CASE WHEN lineage[1] IN ('Archaea', 'Bacteria', 'Eukaryota', 'Viruses') THEN lineage[1] END AS superkingdom,
    coalesce(list_intersect(lineage[:5], ['Fungi', 'Metazoa', 'Viridiplantae'])[1], superkingdom) AS clade,
    list_contains([tag.code FOR tag IN evidence], 'ECO:0000269') AS is_experimental,
    len(includes) + len(contains) > 1 OR regexp_matches(names.name, '(?i)(bi|tri|multi|penta)-?functional|polyprotein|fusion|fused')
        AS is_multifunctional
FROM (SELECT *, list_sort([ec FOR ec IN ec_numbers IF NOT contains(ec, '-')]) AS ecs FROM entries) AS entries
JOIN names ON names.name = coalesce(entries.name, '')
JOIN units USING (seq_id)
JOIN (SELECT seq_id, length FROM sequences) USING (seq_id)
LEFT JOIN (SELECT organism, species_of(organism) AS species FROM (SELECT DISTINCT organism FROM entries)) USING (organism);

-- The usual wording of each key. A last number that nearly all species share is no isozyme's, so it stays.
CREATE OR REPLACE TEMP TABLE wordings AS
WITH uses AS (
    SELECT name_id, plain, regexp_extract(unhedged[length(plain) + 1:], '^ \d{1,2}\b') AS number, count(DISTINCT species) AS votes
    FROM judged JOIN names USING (name) GROUP BY ALL
)
SELECT name_id, capitalised(best[2] || if(best[1] >= 0.9 * votes, best[3], '')) AS wording, votes AS uses
FROM (SELECT name_id, max((votes, plain, number)) AS best, sum(votes) AS votes FROM uses GROUP BY name_id);

CREATE OR REPLACE TEMP TABLE labels AS
WITH aliases AS (
    SELECT label, list(DISTINCT squeezed(alias)) AS aliases
    FROM (SELECT DISTINCT label, unnest(synonyms || includes || contains) AS alias FROM judged JOIN entries USING (accession))
    GROUP BY label
)
SELECT label, name_id, ecs, names.* EXCLUDE (quality), ecs <> [] OR regexp_matches(plain, 'ase\b') AS is_activity,
    CASE WHEN ecs <> [] AND quality <> 'vague' THEN 'specific'
        -- A phenotype that many species use as a name, like "Large T antigen", has become one.
        WHEN NOT is_activity AND uses <= 2 AND has_phenotype THEN 'vague'
        ELSE quality END AS quality,
    coalesce(aliases, []) AS aliases, squeezed(plain) AS own_alias,
    -- Labels vote together when they have one function: the same EC numbers and subunit or, without numbers, the same key.
    dense_rank() OVER (ORDER BY if(ecs = [], key, ecs::VARCHAR || coalesce(subunit, '')))::INTEGER AS function
FROM (SELECT label, name_id, ecs, min(name) AS name FROM judged GROUP BY ALL)
JOIN names USING (name) JOIN wordings USING (name_id) LEFT JOIN aliases USING (label);

-- 'agrees': one function, perhaps in other words. 'conflicts': plainly another. 'differs': another name, and no more.
CREATE OR REPLACE TEMP MACRO relation(own, other) AS CASE
    WHEN other.quality = 'vague' THEN 'silent'
    WHEN own.name_id = other.name_id THEN 'agrees'
    WHEN own.quality = 'vague' THEN 'differs'
    WHEN own.stem_key = other.stem_key THEN 'differs'
    WHEN list_has_any(own.ecs, other.ecs) THEN 'agrees'
    WHEN list_contains(own.aliases, other.own_alias) OR list_contains(other.aliases, own.own_alias) THEN 'agrees'
    WHEN own.ecs <> [] AND other.ecs <> [] THEN 'conflicts'
    WHEN own.quality = 'broad' AND other.quality = 'specific' THEN 'differs'
    WHEN list_has_all(other.words, own.words) THEN 'agrees'
    WHEN list_has_all(own.words, other.words) THEN if(other.quality = 'specific', 'agrees', 'silent')
    WHEN other.quality <> 'specific' OR own.quality <> 'specific' THEN 'differs'
    WHEN 3 * len(list_intersect(own.terms, other.terms)) >= len(own.terms) + len(other.terms) THEN 'differs'
    ELSE 'conflicts' END;
