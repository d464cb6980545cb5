-- One row per CLAN cluster and sub-cluster, with its size and consensus name.
-- The consensus is the commonest name, less the words that most members lack: subunits A to E give "... subunit".
CREATE OR REPLACE TABLE clan_names AS
WITH names AS (
    SELECT id, name, count(*) AS entries
    FROM (SELECT unnest([clan_cluster, clan_subcluster]) AS id, name FROM clan_members JOIN entries USING (accession))
    GROUP BY ALL
),
commonest AS (
    SELECT id, min((-entries, length(name), name))[3] AS name, sum(entries)::INTEGER AS size FROM names GROUP BY id
),
agreed AS (
    SELECT id, list(word) AS words
    FROM (
        SELECT id, word, sum(entries) AS entries
        FROM (
            SELECT id, entries, unnest(list_distinct(string_split(lower(replace(name, ',', '')), ' '))) AS word
            FROM names
        )
        GROUP BY ALL
    ) JOIN commonest USING (id)
    WHERE 2 * entries > size
    GROUP BY id
),
trimmed AS (
    SELECT id, name, size, rtrim(array_to_string(
        [word FOR word IN string_split(name, ' ') IF list_contains(words, lower(replace(word, ',', '')))], ' '), ',')
            AS consensus
    FROM commonest LEFT JOIN agreed USING (id)
)
SELECT id, if(2 * length(consensus) > length(name), consensus, name) AS name, size FROM trimmed ORDER BY id;

COMMENT ON TABLE clan_names IS 'One row per CLAN cluster and sub-cluster.';
COMMENT ON COLUMN clan_names.id IS 'A cluster (C1) or a sub-cluster (C1.1).';
COMMENT ON COLUMN clan_names.name IS 'The commonest name of its members, less the words that most of them lack.';
COMMENT ON COLUMN clan_names.size IS 'How many entries it has.';
