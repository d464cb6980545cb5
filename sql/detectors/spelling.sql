-- One row per family and name that it spells in several ways.
-- A search for one spelling misses the others.

-- Each organism has its own custom for the case of gene symbols: PurH, PURH, purH.
CREATE OR REPLACE TEMP MACRO without_gene(name) AS regexp_replace(name, ' [A-Za-z]{3,4}\d*$', '') || lower(name[-6:]);

INSERT INTO proposals BY NAME
WITH spellings AS (
    SELECT family, capitalised(plain) AS spelling, min(subunit) AS subunit, list_sort(list(accession)) AS accessions,
        count(DISTINCT species) + 2 * bool_or(reviewed)::INTEGER AS votes, merged(list(DISTINCT ecs)) AS ecs,
        squeezed(spelling) AS letters, regexp_extract_all(spelling, '\d+|\([P+-]\)|''+') AS locants, tokens(lower(spelling)) AS words
    FROM judged JOIN names USING (name) JOIN sequence_families USING (seq_id)
    WHERE quality = 'specific'
    GROUP BY family, spelling
),
-- A slip is rare. A word that several names use is a word, however like another: hydrolase, hydratase.
known_words AS (SELECT word FROM (SELECT unnest(terms) AS word, key FROM names) GROUP BY word HAVING count(DISTINCT key) > 2),
usual AS (FROM spellings QUALIFY row_number() OVER (PARTITION BY family ORDER BY votes DESC, spelling) <= 5),
pairs AS (
    SELECT variant.family, variant.spelling, variant.accessions, variant.votes, usual.spelling AS usual, usual.votes AS usual_votes,
        usual.accessions AS usual_accessions, variant.letters <> usual.letters AS is_misspelt,
        [word FOR word IN variant.words IF NOT list_contains(usual.words, word)] AS odd_words,
        [word FOR word IN usual.words IF NOT list_contains(variant.words, word)] AS usual_words
    FROM spellings AS variant JOIN usual USING (family)
    WHERE (usual.votes, variant.spelling) > (variant.votes, usual.spelling) AND abs(length(variant.letters) - length(usual.letters)) <= 1
        AND without_gene(variant.spelling) <> without_gene(usual.spelling)
        AND variant.locants = usual.locants AND (variant.subunit = usual.subunit) IS NOT FALSE
        AND (variant.ecs = [] OR usual.ecs = [] OR list_has_any(variant.ecs, usual.ecs))
),
variants AS (
    FROM pairs
    WHERE NOT is_misspelt OR CASE WHEN len(odd_words) = 1 AND len(usual_words) = 1 AND length(odd_words[1]) >= 7 THEN
        (damerau_levenshtein(odd_words[1], usual_words[1]) = 1 OR replace(odd_words[1], 'ph', 'f') = replace(usual_words[1], 'ph', 'f'))
        AND odd_words[1][1] = usual_words[1][1] AND usual_votes >= 2 * votes
        AND regexp_replace(odd_words[1], '(an|en|yn)', '') <> regexp_replace(usual_words[1], '(an|en|yn)', '')
        AND odd_words[1] NOT IN (FROM known_words) END
    QUALIFY row_number() OVER (PARTITION BY family, spelling ORDER BY usual_votes DESC, usual) = 1
),
grouped AS (
    SELECT usual, usual_accessions, usual_votes, merged(list(accessions)) AS subjects, list_sort(list(format('''{}''', spelling))) AS spelt,
        bool_or(is_misspelt) AS is_misspelt, usual_votes > max(votes) AS has_majority
    FROM variants GROUP BY family, usual, usual_accessions, usual_votes
)
SELECT 'spelling' AS kind, if(is_misspelt, 0.45, 0.24) + 0.1 * ramp(usual_votes, 2, 12) AS priority,
    format('{} {} {} where {} of the same family {} ''{}''.', who(subjects), verb(subjects, 'has', 'have'), listed(spelt),
        counted(len(usual_accessions), 'entry', 'entries'), verb(usual_accessions, 'has', 'have'), usual) AS summary,
    CASE WHEN has_majority THEN usual END AS suggested_name, 'Use one spelling.' AS suggested_action,
    [CASE WHEN NOT has_majority THEN 'Neither spelling is the commoner.' END] AS against,
    side(subjects, 'subject', 'variant spelling') || side(usual_accessions[:20], 'evidence', 'usual spelling') AS members
FROM grouped;
