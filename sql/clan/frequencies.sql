-- One row per annotation (a distinct set of words), and one per word: frequency = entries with the word / all entries.
-- Sharing a rare word says more than sharing a common one.
CREATE OR REPLACE TEMP TABLE descriptions AS
SELECT description, clan_words(description) AS words, entries
FROM (SELECT description, count(*) AS entries FROM entries WHERE description IS NOT NULL GROUP BY description);

CREATE OR REPLACE TEMP TABLE annotations AS
SELECT (row_number() OVER (ORDER BY words) - 1)::INTEGER AS annotation, *
FROM (SELECT words, sum(entries) AS entries, list(description) AS descriptions FROM descriptions GROUP BY words)
WHERE len([word FOR word IN words IF NOT clan_is_blank(word)]) > 0;

-- The prior. In a small or one-family input every word is frequent, so the input is read as part of a database just
-- large enough for its commonest annotation to make up 0.5%. A tenth of the imagined entries have each blank word.
CREATE OR REPLACE TABLE clan_corpus AS
SELECT (SELECT count(*) FROM entries) AS entries,
    greatest((SELECT count(*) FROM entries), 200 * coalesce(max(entries), 1))::BIGINT AS assumed_entries
FROM annotations;

CREATE OR REPLACE TABLE clan_frequencies AS
SELECT word, counted.entries,
    (counted.entries + if(clan_is_blank(word), (assumed_entries - clan_corpus.entries) / 10, 0)) / assumed_entries
        AS frequency
FROM (
    SELECT word, sum(entries)::BIGINT AS entries FROM (SELECT unnest(words) AS word, entries FROM descriptions)
    GROUP BY word
) AS counted, clan_corpus
ORDER BY word;
