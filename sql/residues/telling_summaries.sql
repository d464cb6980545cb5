-- One row per entry that has telling positions: "has malate dehydrogenase's residue at 9 of 10 telling positions (…)".
-- It is made from the rows that are shown, so the words and the picture agree.
CREATE TABLE work.telling_summaries AS
WITH tallies AS (
    SELECT accession, count(*) AS telling,
        coalesce(list(("position", residue) ORDER BY place) FILTER (residue = expected), []) AS like_namesakes,
        coalesce(list(("position", residue) ORDER BY place) FILTER (residue = rival_residue), []) AS like_rivals
    FROM telling_sites GROUP BY accession
),
leanings AS (
    SELECT accession, telling, len(like_rivals) > len(like_namesakes) AS favours_rival,
        if(favours_rival, like_rivals, like_namesakes) AS marks, len(like_rivals) = len(like_namesakes) AS is_even,
        if(favours_rival, rival_name, name) AS whole_name,
        mid_sentence(if(plain_name(name) = plain_name(rival_name), whole_name, plain_name(whole_name))) AS favoured
    FROM tallies JOIN comparisons USING (accession)
)
SELECT accession, favours_rival, CASE
    WHEN is_even THEN format('leans to neither function at {}', counted(telling, 'telling position', 'telling positions'))
    ELSE format('has {}''s residue at {} of {} ({}{})', favoured, len(marks),
        counted(telling, 'telling position', 'telling positions'), if(len(marks) > 3, 'such as ', ''),
        array_to_string([mark[2] || mark[1] FOR mark IN list_sort(marks[:3])], ', ')) END AS phrase
FROM leanings;
