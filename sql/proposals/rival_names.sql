-- One row per claim that could take its rival's name, with the wording that the rival's nearest bearers agree on.
-- A number, location, gene symbol or hedge is kept only if most of them have it.
CREATE TABLE work.rival_names AS
WITH at_hand AS (
    SELECT organism, split_part(key, '/', 1) AS stem, list(DISTINCT key) AS keys, list(name) AS names
    FROM judged GROUP BY ALL
),
ballots AS MATERIALIZED (
    SELECT rulings.claim, bearer.key, stated, bearer.species, identity, bearer.length, hedge, symbol, copy, location,
        -- The keys differ where a subunit's number only counts its copies.
        if(parsed_names.key = bearer.key, plain, plain[:-3]) AS plain,
        if(parsed_names.key = bearer.key, core, core[:-3]) AS core,
        if(parsed_names.key = bearer.key, '', parsed_names.plain[-2:]) AS subunit_copy,
        ballot(bitscore / max(bitscore) OVER (PARTITION BY rulings.claim), rival.best.identity * rival.best.coverage)
            / sqrt(count(*) OVER (PARTITION BY rulings.claim, other)) * ln(1 + labels.species_count)
            -- A wording is likelier if the organism names another subunit so, and less so if it has that very name.
            * if(list_has_all([bearer.key, subject.key], keys) = false, $organism_votes, 1)
            / if(list_contains(names, bearer.name), $organism_votes, 1) AS weight
    FROM rulings JOIN relatives USING (claim, panel) JOIN claims AS subject USING (claim)
    JOIN judged AS bearer ON bearer.claim = other JOIN labels ON labels.label = bearer.label
    JOIN parsed_names ON parsed_names.name = bearer.name
    LEFT JOIN at_hand ON at_hand.organism = subject.organism AND at_hand.stem = split_part(bearer.key, '/', 1)
    WHERE verdict IN ('conflicts', 'nameable') AND relatives.function = rival.function
),
tallied AS (
    SELECT claim, key, max(identity) AS identity, count(DISTINCT species) AS species_count,
        median(length) AS usual_length, vote(plain, weight).choice AS plain, vote(core, weight).choice AS core,
        vote(symbol, weight) AS symbol, list(symbol) AS symbols, vote(regexp_extract(copy, '^[ -]\d+\b'), 1) AS number,
        vote(location, weight) AS location, vote(hedge <> '', weight).choice AS is_hedged,
        vote(stated, if(stated = [], 0, weight)).choice AS ec_numbers, vote(subunit_copy, weight) AS subunit_copy
    FROM ballots GROUP BY claim, key QUALIFY row_number() OVER (PARTITION BY claim ORDER BY total(weight) DESC, key) = 1
)
SELECT claim, key, ec_numbers, usual_length, core, if(location.share >= $agreement, location.choice, '') AS location,
    if(subunit_copy.share >= $agreement, subunit_copy.choice, '') AS subunit_copy,
    is_hedged OR identity < $distant AS is_hedged,
    symbol.share >= $agreement AND len([one FOR one IN symbols IF one = symbol.choice])
        >= if(identity >= $close, $close_symbol_bearers, $established) AS keeps_symbol,
    if(keeps_symbol OR name_key(core) <> name_key(plain), plain, core)
        || if(number.share >= $unanimity AND species_count > 1, number.choice, '') AS wording
FROM tallied;
