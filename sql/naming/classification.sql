-- One row per query: its groups, its suggested name, and its nearest entry.
-- One shared domain is no family, nor is a remote likeness. Doubtful names are marked or withheld, as names get copied.
WITH hits AS (
    SELECT own.seq_id, -1 - other_id AS other_id, bitscore, identity, own.checksum = other.checksum AS is_same,
        span(query_start, query_end) / own.length AS coverage, evalue_of(bitscore, own.length, own.length) AS evalue,
        span(query_start, query_end) / least(own.length, other.length) AS overlap,
        bitscore / least(own.length, other.length) AS density
    FROM trusted_hits JOIN sequences AS own USING (seq_id) JOIN reference.sequences AS other
        ON other.seq_id = -1 - other_id
    WHERE is_same OR significant(evalue)
),
nearest AS (
    SELECT hits.*, accession AS nearest, name AS nearest_name
        FROM hits JOIN reference.entries ON entries.seq_id = other_id
    QUALIFY row_number() OVER (PARTITION BY hits.seq_id ORDER BY bitscore DESC, accession) = 1
),
families AS (
    SELECT hits.seq_id, superfamily, family, bool_or(is_strong) AS is_relative,
        bool_or(is_strong AND density >= $member_density) AS is_member
    FROM (SELECT *, overlap >= $half AND (evalue <= $chance_alignment OR identity >= $clear) AS is_strong FROM hits)
        AS hits
    JOIN reference.sequence_families ON sequence_families.seq_id = other_id
    GROUP BY hits.seq_id, superfamily, family
    QUALIFY row_number() OVER (PARTITION BY hits.seq_id ORDER BY sum(pow(bitscore::DOUBLE, $steepness)) DESC,
        family) = 1
),
names AS (
    SELECT judged.accession, suggested_name, least(round(rival_chance, 3), 0.999) AS confidence, clan_subcluster,
        judged.accession IN (SELECT accession FROM lost_sites) AS has_lost_site
    FROM judged JOIN rulings USING (claim) JOIN families USING (seq_id) LEFT JOIN suggestions USING (accession)
    LEFT JOIN reference.clan_members ON clan_members.accession = rival.best.relative AND suggested_name IS NOT NULL
    WHERE is_member AND rival IS NOT NULL
)
SELECT
    query_places.accession AS query,
    if(is_relative, superfamily, NULL) AS superfamily,
    if(is_member, family, NULL) AS family,
    clan_subcluster, suggested_name, confidence,
    nullif(concat_ws('; ', CASE
        WHEN NOT coalesce(is_member, false) THEN 'no family'
        WHEN confidence IS NULL THEN 'no named relative'
        WHEN suggested_name IS NULL THEN CASE WHEN has_lost_site THEN 'lacks a conserved residue'
            WHEN confidence < $nameable THEN 'too doubtful to name' ELSE 'no relative has a name that fits it' END
        WHEN confidence < $likely THEN 'the name is more likely wrong than right'
    END, remark), '') AS note,
    nearest, nearest_name,
    round(identity::DOUBLE, 3) AS identity,
    round(coverage, 3) AS coverage,
    printf('%.2g', evalue)::DOUBLE AS evalue,
    if(nearest IS NULL, NULL, region) AS region
FROM query_places JOIN entries ON entries.accession = 'query ' || place
LEFT JOIN nearest USING (seq_id) LEFT JOIN families USING (seq_id) LEFT JOIN names
    ON names.accession = entries.accession
ORDER BY place
