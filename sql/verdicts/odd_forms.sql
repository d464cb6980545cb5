-- One row per unexplained form, with the kind of finding that it is, if any.
-- One place decides this, so that one form never gives two findings.
CREATE TABLE work.odd_forms AS
-- Allies are related, and have the same function.
WITH allied AS (
    SELECT form, bool_or(subunit <> '') AS is_chain
    FROM relatives JOIN form_claims USING (claim) JOIN labels ON labels.label = other_label WHERE side = 'namesake'
    GROUP BY form
),
compared AS (
    SELECT own.*, subunit, is_activity, remote.form IS NOT NULL AS is_remote, home.species_count AS home_species,
        sum(own.species_count) FILTER (NOT is_remote) OVER (PARTITION BY own.home) AS stray_species,
        least(own.usual_length / home.usual_length, home.usual_length / own.usual_length) > $shortness
            AS has_like_length,
        here.form IS NOT NULL AS has_allies, here.is_chain OR there.is_chain AS is_chain,
        -- A eukaryote of no known kingdom may share a clade with any other.
        [] NOT IN (own.clades, home.clades) AND NOT list_has_any(own.clades, home.clades)
            AND NOT (list_has_any(own.superkingdoms, home.superkingdoms)
                AND list_contains(own.clades || home.clades, 'Eukaryota')) AS has_own_clade
    FROM unexplained_forms JOIN forms AS own USING (form) JOIN forms AS home ON home.form = own.home
    JOIN labels ON labels.label = own.label LEFT JOIN remote_forms AS remote ON remote.form = own.form
    LEFT JOIN allied AS here ON here.form = own.form LEFT JOIN allied AS there ON there.form = own.home
)
SELECT form, subunit, is_activity, has_like_length, CASE
    WHEN has_own_clade THEN if(species_count > 1 OR NOT is_remote, 'taxon_form', NULL)
    WHEN is_remote OR is_chain AND subunit = '' THEN NULL
    -- An activity can evolve twice, but one subunit cannot. Organelles letter their own.
    WHEN subunit <> '' THEN if(home_species >= greatest($established, 2 * species_count)
        AND (species_count = 1 OR NOT has_like_length)
        AND NOT regexp_matches(name, '(?i)mitochondrial|chloroplast'), 'misannotation', NULL)
    -- One automatic annotation shows no second origin. A name that is scattered widely, like "Conotoxin", is a class's.
    WHEN species_count = 1 AND best_trust = 'automatic'
        THEN if(NOT has_allies AND home_species >= $depth * stray_species, 'misannotation', NULL)
    WHEN is_activity THEN 'displacement' END AS kind
FROM compared;
