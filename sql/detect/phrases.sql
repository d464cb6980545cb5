-- Macros for the phrases that summaries share, and for a finding's list of entries.
-- Every kind should say the same thing in the same way.
CREATE MACRO work.counted(n, one, many) AS format('{:,} {}', n::BIGINT, if(n = 1, one, many));
CREATE MACRO work.quoted(name) AS '''' || name || '''';
CREATE MACRO work.others(n) AS if(n = 1, 'one other', format('{:,} others', n));
CREATE MACRO work.percent(fraction) AS round(100 * fraction)::INTEGER || '%';
CREATE MACRO work.residues(shortest, longest) AS
    if(shortest = longest, '', shortest::INTEGER || '–') || longest::INTEGER || ' aa';

-- "P12345" or "3 entries".
CREATE MACRO work.who(accessions) AS
    if(len(accessions) = 1, accessions[1], counted(len(accessions), 'entry', 'entries'));
CREATE MACRO work.verb(accessions, one, many) AS if(len(accessions) = 1, one, many);

-- "a, b and c", or "a, b, c, d and 5 more".
CREATE MACRO work.listed(items) AS CASE
    WHEN len(items) = 1 THEN items[1]
    WHEN len(items) <= 5 THEN array_to_string(items[:-2], ', ') || ' and ' || items[-1]
    ELSE array_to_string(items[:4], ', ') || ' and ' || (len(items) - 4) || ' more' END;

-- A name that followed "Probable" gets its capital back, unless it opens with a word like tRNA.
CREATE MACRO work.capitalised(name) AS CASE
    WHEN regexp_matches(name, '^[a-z]{3,}([^A-Za-z]|$)') THEN upper(name[1]) || name[2:]
    WHEN regexp_matches(name, '^\[[a-z]{3,}') THEN upper(name[:2]) || name[3:]
    ELSE name END;

-- Below 40% identity, relatives often differ in function.
CREATE MACRO work.is_distant(identity) AS identity < 0.4;

CREATE MACRO work.hedged(name, identity) AS CASE
    WHEN NOT is_distant(identity) THEN name
    WHEN regexp_matches(name, '^[A-Z][a-z]{3}') THEN 'Putative ' || lower(name[1]) || name[2:]
    ELSE 'Putative ' || name END;

CREATE MACRO work.side(accessions, role, group_label) AS
    [{accession: member, role: role, group_label: group_label} FOR member IN coalesce(accessions, [])];

-- 0 at `low`, 1 at `high`, and a straight line between. Priorities are products of such terms.
CREATE MACRO work.ramp(x, low, high) AS least(1, greatest(0, (x - low) / (high - low)));

CREATE MACRO work.percents(lowest, highest) AS
    CASE WHEN lowest IS NULL THEN 'up to ' WHEN percent(lowest) = percent(highest) THEN ''
        ELSE rtrim(percent(lowest), '%') || '–' END || percent(highest);

-- Ranks by a score and breaks ties by an id, in one integer, which aggregates far faster than a struct.
CREATE MACRO work.ranking(score, id) AS score::BIGINT * (1 << 27) + id;

CREATE MACRO work.merged(lists) AS list_sort(list_distinct(flatten(lists)));

-- An experiment on the subject outweighs any inference from its neighbours.
CREATE MACRO work.tempered(priority, is_experimental) AS priority * if(is_experimental, 0.3, 1);

CREATE MACRO work.experiment_against(is_experimental) AS
    CASE WHEN is_experimental THEN 'The present name or function rests on experimental evidence.' END;

CREATE MACRO work.rival_against(is_tested, identity, species, is_name_clear, has_paralogue) AS [
    experiment_against(is_tested),
    CASE WHEN is_distant(identity) THEN 'Below 40% identity, relatives often differ in function.' END,
    CASE WHEN species < 3 THEN if(species = 1, 'Only one species supports', 'Only two species support')
        || ' the other name.' END,
    CASE WHEN NOT is_name_clear THEN 'The neighbours do not settle on one name.' END,
    CASE WHEN has_paralogue THEN 'The species has another entry of that function, so this may be a paralogue.' END
];
