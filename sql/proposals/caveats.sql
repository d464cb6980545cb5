-- Macros for what speaks against a finding.
-- A curator must see the weak points of a finding without looking for them.
CREATE MACRO work.caveat(applies, sentence) AS CASE WHEN applies THEN sentence END;
CREATE MACRO work.if_tested(trust) AS
    caveat(trust = 'experimental', 'The present name or function rests on experimental evidence.');
CREATE MACRO work.trust_discount(trust) AS
    CASE trust WHEN 'experimental' THEN $experimental_odds WHEN 'curated' THEN $curated_discount ELSE 1 END;

-- Against taking a rival's name, given a row of `cases`.
CREATE MACRO work.caveats(finding) AS [
    if_tested(finding.trust),
    caveat(finding.panel = 'automatic', 'No curated entry is close: the other name is an automatic one too.'),
    caveat(finding.rival_identity < $distant, 'At so low an identity, relatives often differ in function.'),
    caveat(finding.rival.has_paralogue, 'The species has another entry of that function, so this may be a paralogue.'),
    caveat(len(finding.rival.members) = 1, 'Only one relative, with its near copies, bears the other name.'),
    caveat(finding.is_reworded, 'The suggested wording is that of other relatives with the nearest one''s function.'),
    caveat(least(finding.rival.best.coverage, finding.rival.best.relative_coverage) < $shortness,
        'The alignment with the relative leaves out much of one of them.')
];
