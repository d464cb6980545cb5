-- One row per name and pair of families that its sequences join, where the name does not say so.
-- Most are two genes read as one; some are real, and deserve a name that lists both parts.
CREATE TABLE work.fused_parts AS
SELECT own.claim, own.label, part.label AS other_label, part.head AS part, part.name, part.family,
    hit.first, hit.identity
FROM (SELECT unit, unnest([n_part, c_part]) AS hit FROM composites)
JOIN claims AS own USING (unit) JOIN claims AS part ON part.claim = hit.part
-- A trusted relative with both parts shows that they belong together.
WHERE own.claim NOT IN (SELECT claim FROM relatives WHERE panel = 'trusted' AND coverage >= $whole);

INSERT INTO proposals BY NAME
WITH parts AS (
    SELECT claim, list(struct_pack(part, name, family, label := other_label) ORDER BY first) AS parts,
        -- What matters is the part that the name omits: a remote one is an ordinary domain, a close one another gene.
        min(identity) FILTER (relation <> 'same') AS omitted_identity
    FROM fused_parts JOIN related('fused_parts') USING (label, other_label)
    GROUP BY claim HAVING NOT bool_or(relation = 'silent')
),
scored AS (
    SELECT claims.*, parts, omitted_identity, alike + species_count - 1 AS also_fused,
        $fusion_chance * sqrt(ramp(omitted_identity, $twilight, 1))
            * least(n_only, c_only) / (least(n_only, c_only) + $half)
            / (1 + also_fused) * trust_discount(trust) AS chance
    FROM parts JOIN claims USING (claim) JOIN composites USING (unit)
    -- A name that declares several functions is no excuse if one part alone already bears it.
    WHERE NOT is_multifunctional OR alike = 0 AND label IN (parts[1].label, parts[2].label)
),
grouped AS (
    SELECT merged(list(accessions)) AS subjects, min((accessions[1], claim))[2] AS claim
    FROM scored WHERE chance >= $least_priority GROUP BY key, parts[1].family, parts[2].family
),
aligned AS MATERIALIZED (
    SELECT subjects, scored.* REPLACE (own.name AS name), align(own.sequence, n.sequence) AS n_hit,
        align(own.sequence, c.sequence) AS c_hit
    FROM grouped JOIN scored USING (claim) JOIN proteins AS own ON own.accession = subjects[1]
    JOIN known_proteins AS n ON n.accession = parts[1].part JOIN known_proteins AS c ON c.accession = parts[2].part
)
SELECT 'fusion' AS kind, chance AS priority, [parts[1].part, parts[2].part] AS compared_with,
    format('{} joins {} (residues {}–{}, {} identical) to the unrelated {} ({}–{}, {} identical).',
        opening(subjects, name), quoted(parts[1].name), n_hit.query_start, n_hit.query_end, percentage(n_hit.identity),
        quoted(parts[2].name), c_hit.query_start, c_hit.query_end, percentage(c_hit.identity)) AS summary,
    'Check for a missed stop codon; then split the entry, or name both parts.' AS suggested_action,
    [
        caveat(also_fused > 0, 'Other entries join the same parts, so the fusion may be real.'),
        caveat(omitted_identity < $distant, 'The part that the name omits is remote, and may be an accessory domain.'),
        if_tested(trust)
    ] AS against,
    side(subjects, 'subject', 'fusions') || side([parts[1].part], 'evidence', 'first part')
        || side([parts[2].part], 'evidence', 'second part') AS members
FROM aligned WHERE is_related(least(n_hit.bitscore, c_hit.bitscore), length, length);
