-- One row per poor name and the good name of its close relatives, and one per entry with stray phenotype synonyms.
-- Either hides an entry from anyone who searches by function.
INSERT INTO proposals BY NAME
SELECT 'name_outlier' AS kind, suggested_name, members, edits, compared_with,
    chance * if(is_trusted, $curated_discount, 1) * if(name_quality(name) = 'broad', $broad_discount, 1)
        * if(rival.has_paralogue, $paralogue_discount, 1) * if(panel = 'automatic', $hearsay_discount, 1) AS priority,
    format('{} is {}.', opening, likeness) AS summary,
    caveats(cases) || [
        caveat(is_trusted OR name_quality(name) = 'broad', 'The present name may be cautious on purpose.')
    ] AS against
FROM cases WHERE verdict = 'nameable';

INSERT INTO proposals BY NAME
WITH lone_synonyms AS (
    SELECT synonym, min(accession) AS accession FROM (SELECT accession, unnest(synonyms) AS synonym FROM entries)
    GROUP BY synonym HAVING count(*) = 1 AND regexp_matches(synonym, '(?i)\b$phenotypes\b.* ')
),
cluttered AS (
    SELECT accession, list(quoted(synonym) ORDER BY synonym) AS clutter FROM lone_synonyms
    WHERE name_quality(synonym) = 'vague' GROUP BY accession
)
SELECT 'name_outlier' AS kind, $clutter_chance AS priority,
    format('{} ({}) carries the phenotype-based {} {}, which none of its namesakes has.', accession, quoted(name),
        verb(clutter, 'synonym', 'synonyms'), listed(clutter)) AS summary,
    format('Consider dropping the {} from the description.', verb(clutter, 'synonym', 'synonyms')) AS suggested_action,
    ['An old synonym lets readers of the early papers find the entry.'] AS against,
    side([accession], 'subject', 'subjects') || side(own.members[:$depth], 'evidence', 'namesakes') AS members
FROM cluttered JOIN judged USING (accession) JOIN rulings USING (claim) WHERE len(own.members) >= $established;
