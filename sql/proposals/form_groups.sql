-- One row per name and explanation of biology, with its forms. The home is the first.
-- Displacements and taxon forms are told alike.
CREATE TABLE work.form_groups AS
WITH sides AS (
    SELECT *, row_number() OVER (PARTITION BY kind, home ORDER BY form <> home, species_count DESC, form) AS place
    FROM (SELECT DISTINCT kind, unnest([form, home]) AS form FROM odd_forms JOIN forms USING (form))
    JOIN forms USING (form)
)
SELECT kind, quoted(parse_name(arg_min(name, place)).core) AS name, bool_or(clades = []) AS lacks_lineage,
    bool_or(form IN (FROM remote_forms)) AS is_remote,
    list({size: counted(len(accessions), 'entry', 'entries'), lengths: lengths, clades: array_to_string(clades, ' + ')}
        ORDER BY place) AS forms,
    flatten(list(side(accessions, if(place = 1, 'evidence', 'subject'),
        concat('form ', place, caveat(kind = 'taxon_form', ': ' || array_to_string(clades, ', ')))) ORDER BY place))
            AS members,
    caveat(bool_or(species_count = 1 AND best_trust <> 'experimental'),
        'One form is known from a single species, so its name may be wrong instead.') AS lone_caveat
FROM sides GROUP BY kind, home;
