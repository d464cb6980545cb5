-- One row per first letter: the distinct words in `queue_keywords` that start with it.
-- A mistyped search term is compared with these.
SELECT word[1], list(word ORDER BY word)
FROM (SELECT DISTINCT unnest(regexp_extract_all(words, '\pL{4,}')) AS word FROM queue_keywords)
GROUP BY ALL;
