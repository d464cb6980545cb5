-- One row per island: the namesakes that hits connect. A name's largest island is its home.
-- A second island is an error, a fragment or biology. Before it is called unrelated, it meets a profile of the home.
CREATE TABLE work.name_nodes AS
SELECT unit, name_id, min(claim) AS node FROM claims SEMI JOIN (FROM labels WHERE quality <> 'vague') USING (label)
GROUP BY ALL;

CREATE TABLE work.namesake_hits AS
SELECT one.node AS a, other.node AS b, bitscore::INTEGER AS bitscore, (100 * identity)::UTINYINT AS percent_identity
FROM unit_hits JOIN name_nodes AS one ON one.unit = query_id
JOIN name_nodes AS other ON other.unit = target_id AND other.name_id = one.name_id;

CREATE TABLE work.island_claims AS
WITH totals AS (
    SELECT a AS node, sum(percent_identity) AS total, count(*) AS hits FROM namesake_hits GROUP BY a
    UNION ALL
    SELECT b, sum(percent_identity), count(*) FROM namesake_hits GROUP BY b
)
SELECT claim, node, coalesce(component, node) AS island, usual_identity
FROM claims JOIN name_nodes USING (unit, name_id)
LEFT JOIN (SELECT node, sum(total) / sum(hits) / 100 AS usual_identity FROM totals GROUP BY node) USING (node)
LEFT JOIN connected('namesake_hits') USING (node);

CREATE TABLE work.island_entries AS
SELECT island, judged.* FROM judged JOIN island_claims USING (claim);

CREATE TABLE work.islands AS
SELECT *, first(island) OVER (PARTITION BY name_id ORDER BY is_fragment, species DESC, is_experimental DESC, island)
    AS home
FROM (
    SELECT island, name_id, count(*) AS entries, count(DISTINCT species) AS species,
        min((length(name), name))[2] AS name,
        coalesce(min(length) FILTER (NOT is_fragment), min(length)) AS shortest, max(length) AS longest,
        coalesce(median(length) FILTER (NOT is_fragment), max(length)) AS usual_length,
        bool_and(is_fragment OR is_isoform) AS is_fragment, bool_or(is_experimental) AS is_experimental,
        bool_and(reviewed) AS reviewed, bool_and(is_automatic) AS is_automatic,
        min(accession, 20) AS examples, list_distinct(list(mnemonic)) AS mnemonics,
        list_sort(list(DISTINCT superkingdom) FILTER (superkingdom IS NOT NULL)) AS superkingdoms,
        list_sort(list(DISTINCT clade) FILTER (clade IS NOT NULL)) AS clades
    FROM island_entries GROUP BY island, name_id
);

CREATE TABLE work.remote_islands AS
WITH away AS (
    FROM islands WHERE island <> home AND NOT is_fragment
        AND name_id IN (SELECT name_id FROM labels WHERE quality = 'specific')
),
-- Sequences of the usual length come first. Beyond those the choice is arbitrary, which spreads it over the family.
samples AS (
    SELECT island,
        [chosen[3] FOR chosen IN min((round(4 * abs(length / usual_length - 1)), md5(head), seq_id), 9)] AS seq_ids
    FROM claims JOIN island_claims USING (claim) JOIN (SELECT island, usual_length FROM islands) USING (island)
    WHERE island IN (SELECT unnest([island, home]) FROM away)
    GROUP BY island
),
sampled AS (
    SELECT island, list(sequence ORDER BY place) AS sequences
    FROM (SELECT island, unnest(seq_ids) AS seq_id, generate_subscripts(seq_ids, 1) AS place FROM samples)
    JOIN sequences USING (seq_id)
    GROUP BY island
),
tested AS (
    SELECT home, list(island ORDER BY island, sequence) AS tested,
        list(sequence ORDER BY island, sequence) AS candidates
    FROM (SELECT home, island, unnest(sequences[:2]) AS sequence FROM away JOIN sampled USING (island))
    GROUP BY home
),
searched AS (
    SELECT unnest(tested) AS island, unnest(profile_evalues(sequences, candidates)) AS evalue
    FROM tested JOIN sampled ON sampled.island = home
)
-- The bar is low on purpose: it is the claim "unrelated" that has to be earned.
SELECT island FROM searched GROUP BY island HAVING min(evalue) <= 0.02;
