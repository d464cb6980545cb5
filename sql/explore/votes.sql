-- One row per query and entry among its `neighbours`, with the weight of that entry's vote.
-- The nearest count most. Once a curator has confirmed that a name is wrong, its correction votes in its place.
CREATE OR REPLACE TEMP TABLE votes AS
WITH identical AS (
    SELECT query, seq_id, 2 * queries.length::FLOAT, 1::FLOAT, queries.length
    FROM queries JOIN sequences USING (checksum)
),
found AS (
    -- A short or repetitive sequence does not align even to itself.
    SELECT query, seq_id, max(bitscore) AS bitscore, max(identity) AS identity, max(aligned) AS aligned,
        bool_or(is_same) AS is_same
    FROM (
        SELECT query, target AS seq_id, bitscore, identity, query_end - query_start + 1 AS aligned, false AS is_same
        FROM neighbours
        UNION ALL SELECT *, true FROM identical
    )
    GROUP BY ALL
),
measured AS (
    SELECT query, seq_id, bitscore, identity,
        evalue_of(bitscore, queries.length, queries.length) AS evalue,
        aligned / queries.length AS coverage,
        least(1, aligned / least(queries.length, targets.length)) AS overlap,
        bitscore / least(queries.length, targets.length) AS density,
        least(queries.length, targets.length) / greatest(queries.length, targets.length) AS length_ratio,
        bitscore * pow(length_ratio, 0.25) AS score
    FROM found JOIN queries USING (query) JOIN (SELECT seq_id, length FROM sequences) AS targets USING (seq_id)
    WHERE is_same OR evalue <= 1e-3
),
weighed AS (
    -- The closer the nearest sequence is, the less the others matter.
    SELECT *, pow(score / max(score) OVER own, greatest(8, 1.5 / (1.01 - (max((score, identity)) OVER own)[2]))) AS weight
    FROM measured
    WINDOW own AS (PARTITION BY query)
),
corrections AS (
    SELECT accession, min(suggested_name) AS correction
    FROM findings JOIN finding_entries USING (finding_id)
    WHERE status IN ('confirmed', 'reported') AND kind IN ('misannotation', 'name_outlier', 'spelling')
        AND role = 'subject' AND NOT list_contains(excluded, accession)
    GROUP BY accession
),
voters AS MATERIALIZED (
    SELECT seq_id, accession, superfamily, family, name AS own_name, count(*) OVER (PARTITION BY seq_id) AS copies,
        if(corrections.accession IS NULL, name, correction) AS name,
        if(corrections.accession IS NULL, clan_subcluster, NULL) AS clan_subcluster
    FROM (SELECT seq_id, accession, name FROM entries SEMI JOIN weighed USING (seq_id))
    JOIN sequence_families USING (seq_id)
    LEFT JOIN clan_members USING (accession)
    LEFT JOIN corrections USING (accession)
),
functions AS (
    SELECT name, function_key(name) AS function FROM (SELECT DISTINCT name FROM voters)
    WHERE NOT list_bool_and([clan_is_blank(word) FOR word IN clan_words(name)])
)
-- Whole numbers add up to the same sum in any order.
SELECT * REPLACE (ceil(1e9 * weight / copies)::BIGINT AS weight)
FROM weighed JOIN voters USING (seq_id) LEFT JOIN functions USING (name)
