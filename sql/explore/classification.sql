-- One row per query: its groups, its suggested name, and its nearest entry.
-- One shared domain is no family, nor is a remote likeness. Doubtful names are marked or withheld, as names get copied.
WITH nearest AS (
    SELECT query, accession, own_name, identity, coverage, evalue FROM votes
    QUALIFY row_number() OVER (PARTITION BY query ORDER BY score DESC, accession) = 1
),
families AS (
    SELECT query, superfamily, family, bool_or(is_strong) AS is_relative, bool_or(is_strong AND density >= 0.2) AS is_member
    FROM (SELECT *, overlap >= 0.5 AND (evalue <= 1e-5 OR identity >= 0.6) AS is_strong FROM votes)
    GROUP BY query, superfamily, family
    QUALIFY row_number() OVER (PARTITION BY query ORDER BY sum(weight) DESC, family) = 1
),
names AS (
    SELECT query, function, name,
        least(round(1 / (1 + exp(-list_dot_product(measures, $weights))), 3), 0.999) AS confidence
    FROM winning_names JOIN families USING (query)
    WHERE is_member
),
suggested AS (
    FROM names WHERE confidence >= $min_confidence
),
subclusters AS (
    SELECT query, clan_subcluster
    FROM votes JOIN suggested USING (query, function)
    WHERE clan_subcluster IS NOT NULL
    GROUP BY query, clan_subcluster
    QUALIFY row_number() OVER (PARTITION BY query ORDER BY sum(weight) DESC, clan_subcluster) = 1
)
SELECT
    queries.accession AS query,
    if(is_relative, superfamily, NULL) AS superfamily,
    if(is_member, family, NULL) AS family,
    clan_subcluster,
    suggested.name AS suggested_name,
    names.confidence,
    nullif(concat_ws('; ', CASE
        WHEN NOT coalesce(is_member, false) THEN 'no family'
        WHEN names.name IS NULL THEN 'no named relative'
        WHEN suggested.name IS NULL THEN 'too doubtful to name'
        WHEN names.confidence < 0.5 THEN 'the name is more likely wrong than right'
    END, remark), '') AS note,
    nearest.accession AS nearest,
    own_name AS nearest_name,
    round(identity::DOUBLE, 3) AS identity,
    round(coverage, 3) AS coverage,
    printf('%.2g', evalue)::DOUBLE AS evalue,
    if(nearest.accession IS NULL, NULL, region) AS region
FROM queries
LEFT JOIN nearest USING (query)
LEFT JOIN families USING (query)
LEFT JOIN names USING (query)
LEFT JOIN suggested USING (query)
LEFT JOIN subclusters USING (query)
ORDER BY queries.query
