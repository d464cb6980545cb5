-- One row per query with a named neighbour: the name that wins the vote, and the measures of its support.
-- A function is chosen first and then its spelling, so isozymes 1 and 2 do not split the vote.
CREATE OR REPLACE TEMP TABLE winning_names AS
WITH named AS (
    FROM votes WHERE function IS NOT NULL
),
functions AS (
    SELECT query, function, sum(weight) AS support, count(DISTINCT seq_id) AS supporters,
        max({'score': score, 'identity': identity, 'overlap': overlap, 'length_ratio': length_ratio}) AS best,
        support / sum(support) OVER own AS share,
        supporters / sum(supporters) OVER own AS plain_share,
        -- Where most neighbours have a name of their own, the query is likely to have one too (Good and Turing).
        (count_if(supporters = 1) OVER own + 0.5) / (sum(supporters) OVER own + 1) AS novelty
    FROM named
    GROUP BY query, function
    WINDOW own AS (PARTITION BY query)
    QUALIFY row_number() OVER (PARTITION BY query ORDER BY support DESC, function) = 1
),
spellings AS (
    -- One distant entry's isozyme number or locus tag is its own.
    SELECT query, function,
        if(count(*) > 1 OR max(identity) >= 0.9, name, replace(name, unhedged_name(name), plain_name(name))) AS spelling
    FROM named
    GROUP BY query, function, name
    QUALIFY row_number() OVER (PARTITION BY query, function ORDER BY sum(weight) DESC, name) = 1
)
SELECT query, function, spelling AS name,
    [1, best.identity, ln(best.score), best.overlap * best.length_ratio, ln(share), plain_share, ln(novelty)]::DOUBLE[]
        AS measures
FROM functions JOIN spellings USING (query, function)
