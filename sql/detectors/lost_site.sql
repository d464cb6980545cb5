-- One row per name, annotated relative, and set of its catalytic residues that entries of that name have lost.
-- UniProt calls such a protein "Inactive …", and gives it no EC number.
INSERT INTO proposals BY NAME
WITH weighed AS (
    SELECT *,
        -- Each can do the other's chemistry in some enzymes.
        list_has_all(['DE', 'ED', 'ST', 'TS', 'SC', 'CS'], swaps) AS is_conservative,
        identity < $site_identity AS is_remote,
        CASE trust WHEN 'experimental' THEN $experimental_loss_odds WHEN 'curated' THEN $curated_loss_odds
            ELSE $automatic_loss_odds END
        * if(is_conservative, $conservative_loss_factor, 1) * if(is_remote, $remote_loss_factor, 1)
        * if(len(swaps) > 1, $several_losses_factor, 1) AS odds
    FROM false_claims
),
grouped AS (
    SELECT name, relative, known, is_conservative, is_remote, has_other_activities, trust,
        list(accession ORDER BY accession) AS accessions, min(odds) AS odds, min(keepers) AS keepers,
        arg_min(found, accession) AS found, arg_min(fellows, accession) AS fellows,
        listed([if(swap[2] = '-', 'a gap', swap[2]) FOR swap IN swaps]) AS replacements,
        if(has_other_activities, NULL, restyled(inactive_name(name), (FROM convention), false)) AS new_name
    FROM weighed
    GROUP BY name, relative, known, swaps, is_conservative, is_remote, has_other_activities, trust
)
SELECT 'lost_site' AS kind, odds / (1 + odds) AS priority,
    format('{} named {} {} {} where {}.', who(accessions), quoted(name), verb(accessions, 'has', 'have'),
        if(len(accessions) = 1, found, replacements), known) AS summary,
    new_name AS suggested_name,
    if(has_other_activities, 'Remove that activity from the name and the EC numbers.',
        'Name it as inactive, and remove its EC numbers.') AS suggested_action,
    [
        if_tested(trust),
        caveat(is_conservative, 'The new residue is much like the old, and some enzymes work with it.'),
        caveat(is_remote, 'The relative is remote, and remote enzymes may use other residues.'),
        caveat(keepers = 1, 'No second trusted relative shows that the site is kept.'),
        caveat(has_other_activities, 'The relative has several activities, and the others may be intact.')
    ] AS against,
    side(accessions, 'subject', 'site lost') || side([relative] || fellows, 'evidence', 'site kept') AS members,
    if(has_other_activities, NULL, []) AS new_ec_numbers, [relative] AS compared_with
FROM grouped;
