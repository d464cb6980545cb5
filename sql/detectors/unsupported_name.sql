-- One row per name that goes beyond its bearers' evidence, and broader name that does not.
-- This is the commonest real error: the right superfamily, and a function that nobody has tested (Schnoes et al. 2009).
INSERT INTO proposals BY NAME
SELECT 'unsupported_name' AS kind, chance AS priority, suggested_name, members, edits, compared_with,
    format('{} {}{}.', opening, if(own.best.bitscore > 0,
        format('is only {} identical to the nearest trusted namesake ({})', percentage(own_identity),
            cited(own.best.relative)),
        'aligns with no trusted entry of that name'), coalesce(', and is ' || likeness, '')) AS summary,
    caveat(suggested_name IS NULL, 'Check the evidence for the present name.') AS suggested_action,
    [
        'A remote relative may still have the same function.',
        caveat(own.best.bitscore >= nearest.bitscore, 'Its best alignment with a trusted entry is with a namesake.'),
        'A trusted entry closer to it may exist, but was not among those compared.'
    ] AS against
FROM cases WHERE verdict = 'unsupported';
