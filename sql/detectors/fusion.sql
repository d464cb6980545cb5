-- One row per name and pair of families that its sequences join, where the name does not say so.
-- Most are two genes read as one; some are real, and deserve a name that lists both parts.
INSERT INTO proposals BY NAME
WITH leading_claims AS (
    SELECT unit, head, claims.name, family, labels AS label
    FROM claims JOIN labels USING (label) JOIN sequence_families USING (seq_id) WHERE rank_in_unit = 1
        AND unit IN (SELECT unnest([n_part.part, c_part.part]) FROM composites)
),
joined AS (
    SELECT claims.*, composites.* EXCLUDE (unit), n.head AS n_head, c.head AS c_head, n.name AS n_name,
        c.name AS c_name,
        n.family AS n_family, c.family AS c_family, alike + len(species) - 1 AS also_fused,
        relation(own, n.label) = 'agrees' AS names_n, relation(own, c.label) = 'agrees' AS names_c
    FROM composites JOIN claims USING (unit) JOIN labels AS own USING (label)
    JOIN leading_claims AS n ON n.unit = n_part.part JOIN leading_claims AS c ON c.unit = c_part.part
    WHERE NOT (names_n AND names_c) AND 'vague' NOT IN (n.label.quality, c.label.quality)
        AND relation(n.label, c.label) <> 'agrees'
        -- A name that declares several functions is no excuse if one part alone already bears it.
        AND (claims.name_id IN (n.label.name_id, c.label.name_id) AND alike = 0
            OR NOT (is_multifunctional OR len(own.ecs) > 1 OR regexp_matches(own.plain, 'ase\b.*(/| and ).*ase\b')))
),
scored AS (
    -- What matters is the part that the name omits: a remote one is an ordinary domain, a close one another gene.
    SELECT *, CASE WHEN names_n THEN c_part.identity WHEN names_c THEN n_part.identity
            ELSE 0.6 * greatest(n_part.identity, c_part.identity) END AS omitted_identity,
        ramp(omitted_identity, 0.25, 0.65) * (0.7 + 0.3 * ramp(least(n_part.identity, c_part.identity), 0.25, 0.6))
        * (0.6 + 0.4 * ramp(least(n_only, c_only), 1, 4)) / (1 + also_fused / 2) AS score
    FROM joined
),
grouped AS (
    SELECT merged(list(accessions)) AS subjects, max((score, claim))[2] AS claim, bool_or(is_experimental) AS is_tested
    FROM scored GROUP BY name_id, n_family, c_family HAVING max(score) >= 0.15
)
SELECT 'fusion' AS kind,
    -- In a curated entry, a part that has had time to diverge belongs to an old fusion rather than to a slip.
    0.1 + 0.8 * score * if(is_tested, 0.7, 1) * if(is_automatic, 1, 0.3 + 0.7 * ramp(omitted_identity, 0.45, 0.7))
        AS priority,
    format('{} named ''{}'' ({} aa) {} ''{}'' (residues {}–{}, {} identical) to the unrelated ''{}'' ({}–{}, {}).',
        who(subjects), name, length, verb(subjects, 'joins', 'join'), n_name, n_part.first, n_part.last,
        percent(n_part.identity),
        c_name, c_part.first, c_part.last, percent(c_part.identity)) AS summary,
    if(also_fused = 0, 'Check the gene model; then split the entry, or name both parts.', 'Name both parts.')
        AS suggested_action,
    [
        CASE WHEN also_fused > 0 THEN format('{} both parts too, so the fusion is probably real.',
            counted(also_fused, 'other protein has', 'other proteins have')) END,
        CASE WHEN is_distant(least(n_part.identity, c_part.identity))
            THEN 'One part is under 40% identical, and may have lost or changed its function.' END
    ] AS against,
    side(subjects, 'subject', 'fusions') || side([n_head], 'evidence', 'N-terminal part')
        || side([c_head], 'evidence', 'C-terminal part')
        AS members,
    [n_head, c_head] AS compared_with
FROM grouped JOIN scored USING (claim);
