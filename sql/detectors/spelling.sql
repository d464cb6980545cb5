-- One row per family and name that it spells in several ways.
-- A search for one spelling misses the others.
CREATE TABLE work.spellings AS
WITH used AS (
    SELECT family, spelling, min(subunit) AS subunit, list_sort(list(accession)) AS accessions,
        count(DISTINCT species) + 2 * bool_or(reviewed)::INTEGER AS votes, list_distinct(flatten(list(ecs))) AS ecs
    FROM judged JOIN sequence_families USING (seq_id)
    JOIN (SELECT name, capitalised(plain) AS spelling, subunit FROM names WHERE quality = 'specific') USING (name)
    GROUP BY family, spelling
)
SELECT *, squeezed(spelling) AS letters, tokens(lower(spelling)) AS words,
    regexp_extract_all(spelling, '\d+|\([P+-]\)|''+') AS locants,
    -- Each organism has its own custom for the case of gene symbols: PurH, PURH, purH.
    regexp_replace(spelling, ' [A-Za-z]{3,4}\d*$', '') || lower(spelling[-6:]) AS apart_from_gene,
    row_number() OVER (PARTITION BY family ORDER BY votes DESC, spelling) AS rank
FROM used;

-- Each spelling is compared with its family's five commonest only, which keeps this linear.
CREATE TABLE work.spelling_pairs AS
SELECT family, variant.spelling, variant.accessions, variant.votes, usual.rank AS usual_rank,
    usual.votes AS usual_votes, variant.letters <> usual.letters AS is_misspelt,
    [word FOR word IN variant.words IF NOT list_contains(usual.words, word)] AS odd_words,
    [word FOR word IN usual.words IF NOT list_contains(variant.words, word)] AS usual_words
FROM spellings AS variant JOIN (FROM spellings WHERE rank <= 5) AS usual USING (family, locants)
WHERE usual.rank < variant.rank AND abs(length(variant.letters) - length(usual.letters)) <= 1
    AND variant.apart_from_gene <> usual.apart_from_gene AND (variant.subunit = usual.subunit) IS NOT FALSE
    AND (variant.ecs = [] OR usual.ecs = [] OR list_has_any(variant.ecs, usual.ecs));

INSERT INTO proposals BY NAME
-- A slip is rare. A word that several names use is a word, however like another it is.
WITH known_words AS (
    SELECT word FROM (SELECT unnest(terms) AS word, name_id FROM names)
    GROUP BY word HAVING count(DISTINCT name_id) > 2
),
variants AS (
    FROM (SELECT *, odd_words[1] AS odd, usual_words[1] AS usual FROM spelling_pairs)
    WHERE NOT is_misspelt OR len(odd_words) = 1 AND len(usual_words) = 1 AND length(odd) >= 7
        AND damerau_levenshtein(replace(odd, 'sulph', 'sulf'), replace(usual, 'sulph', 'sulf')) <= 1
        AND usual_votes >= 2 * votes AND odd NOT IN (FROM known_words)
        -- In chemistry one letter can be the whole point: methyl and ethyl, alkane and alkene.
        AND odd[1] = usual[1] AND regexp_replace(odd, '[aey]n', '', 'g') <> regexp_replace(usual, '[aey]n', '', 'g')
    QUALIFY row_number() OVER (PARTITION BY family, spelling ORDER BY usual_rank) = 1
),
grouped AS (
    SELECT family, usual_rank AS rank, merged(list(accessions)) AS subjects, bool_or(is_misspelt) AS is_misspelt,
        list_sort(list(quoted(spelling))) AS spelt, bool_and(usual_votes > votes) AS has_majority
    FROM variants GROUP BY family, usual_rank
)
SELECT 'spelling' AS kind, if(is_misspelt, 0.45, 0.24) + 0.1 * ramp(votes, 2, 12) AS priority,
    format('{} {} {} where {} of the same family {} {}.', who(subjects), verb(subjects, 'has', 'have'), listed(spelt),
        counted(len(accessions), 'entry', 'entries'), verb(accessions, 'has', 'have'), quoted(spelling)) AS summary,
    CASE WHEN has_majority THEN spelling END AS suggested_name,
    CASE WHEN NOT has_majority THEN 'Choose one spelling.' END AS suggested_action,
    [CASE WHEN NOT has_majority THEN 'Neither spelling is the commoner.' END] AS against,
    side(subjects, 'subject', 'variant spelling') || side(accessions[:20], 'evidence', 'usual spelling') AS members
FROM grouped JOIN spellings USING (family, rank);
