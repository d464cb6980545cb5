-- One row per wrong name and function that its bearers belong with, and per form unlike its namesakes.
-- Entries that share one error form one finding.
INSERT INTO proposals BY NAME
SELECT 'misannotation' AS kind, chance AS priority, suggested_name, members, edits, compared_with,
    format('{} is {}, {}.{}', opening, likeness,
        CASE WHEN own.best.bitscore = 0 THEN 'and aligns with none of the namesakes that it was compared with'
            WHEN is_outcast THEN 'and its name shares no word with the other names near it'
            WHEN own IS NULL THEN 'and no trusted entry bears its own name'
            WHEN list_contains(subjects, own.best.relative) THEN 'and its nearest namesake is one of these entries'
            ELSE format('{} {} to the nearest namesake ({}){}', if(own_identity < rival_identity, 'but', 'and'),
                percentage(own_identity), cited(own.best.relative),
                if(own.unrelated_share >= $half, '; most namesakes that it was compared with are unrelated to it', ''))
        END, coalesce(' It ' || phrase || '.', '')) AS summary,
    caveat(suggested_name IS NULL, 'Check the evidence for the present name.') AS suggested_action,
    caveats(cases) || [
        caveat(suggested_name IS NULL AND trust <> 'experimental', 'The relatives do not settle on a better name.'),
        caveat(is_trusted AND own.best.bitscore > 0,
            'Close relatives can differ in function, and a curator may have known.'),
        caveat(own IS NULL AND NOT is_outcast,
            'Entries that truly have this function may exist, but were not among those compared.'),
        format('Its entry name ({}) is its own, so a curator may have told it apart.', mnemonic),
        caveat(rival.best.relation = 'differs', 'The two names may be synonyms.'),
        caveat(rival.best.relation = 'narrows',
            'The other name only adds a word or a cofactor, which a few residues decide.'),
        caveat(NOT favours_rival, 'The residues that tell the two functions apart favour the present name.')
    ] AS against
FROM cases LEFT JOIN telling_summaries ON accession = subjects[1] LEFT JOIN deliberate_names USING (claim)
WHERE verdict = 'conflicts';

INSERT INTO proposals BY NAME
WITH unaccused AS (
    SELECT form, list(accession ORDER BY accession) AS subjects, length_range(min(length), max(length)) AS own_lengths
    FROM judged JOIN form_claims USING (claim) SEMI JOIN odd_forms USING (form)
    WHERE claim NOT IN (SELECT claim FROM rulings WHERE verdict = 'conflicts') GROUP BY form
)
SELECT 'misannotation' AS kind,
    if(subunit <> '' AND NOT has_like_length AND own.best_trust <> 'experimental', $odd_subunit_chance,
        $lone_form_chance * trust_discount(own.best_trust)) AS priority,
    format('{} named {} ({}) {} unrelated to the {} of that name ({}).', who(subjects), quoted(own.name), own_lengths,
        verb(subjects, 'is', 'are'), others(len(home.accessions)), home.lengths) AS summary,
    'Check the evidence for the present name; it may belong to another protein.' AS suggested_action,
    [
        if_tested(own.best_trust),
        caveat(has_like_length, 'The lengths are alike, and homology can fade beyond a profile''s reach.'),
        if(subunit <> '', 'Subunits may be lettered differently in different forms of a complex.',
            caveat(is_activity, 'The activity may have evolved twice.')),
        'No close relative offers a better name.'
    ] AS against,
    side(subjects, 'subject', 'subjects') || side(home.accessions, 'evidence', 'namesakes') AS members,
    home.accessions[:1] AS compared_with
FROM odd_forms JOIN forms AS own USING (form) JOIN unaccused USING (form) JOIN forms AS home ON home.form = own.home
WHERE kind = 'misannotation';
