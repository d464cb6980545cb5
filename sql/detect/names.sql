-- One row per distinct name, with its key, its words, and its quality: 'vague', 'broad', 'symbol' or 'specific'.
-- The quality decides which names can be contradicted, and which can be offered in their place.
CREATE TABLE work.names AS
SELECT name_keys.*,
    coalesce(words, []) AS words, coalesce(word_bits, 0) AS word_bits,
    coalesce(terms, []) AS terms, coalesce(topics, []) AS topics,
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
FROM name_keys LEFT JOIN name_words USING (plain);
