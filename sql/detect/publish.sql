-- One row per finding, per entry in a finding, and per subject and near neighbour.
-- Proposals get an identifier from their content, so the same input gives the same identifiers.
CREATE OR REPLACE TEMP TABLE identified AS
SELECT md5(kind || subjects::VARCHAR || if(rival_rank = 1, '', concat(detector, rival_rank)))[:10] AS finding_id, *
FROM (
    SELECT *, row_number() OVER (PARTITION BY kind, subjects ORDER BY detector NULLS FIRST, summary, members)
        AS rival_rank
    FROM (
        SELECT *, list_sort([member.accession FOR member IN members IF member.role = 'subject']) AS subjects
        FROM proposals
    )
);

-- An entry listed twice keeps its first place, and subjects come first.
CREATE OR REPLACE TABLE finding_entries AS
SELECT finding_id, member.accession, member.role, member.group_label
FROM (SELECT finding_id, unnest(members) AS member, generate_subscripts(members, 1) AS place FROM identified)
QUALIFY row_number() OVER (PARTITION BY finding_id, member.accession ORDER BY member.role DESC, place) = 1
ORDER BY ALL;

CREATE OR REPLACE TABLE detected_findings AS
WITH citations AS (
    SELECT finding_id, tag.source, tag.source_id, count(DISTINCT accession) AS entries
    FROM (
        SELECT finding_id, accession, unnest(evidence) AS tag
        FROM (
            SELECT finding_id, unnest(subjects) AS accession FROM identified
            WHERE kind IN ('misannotation', 'ec_conflict')
        )
        JOIN entries USING (accession)
    )
    WHERE tag.source_id IS NOT NULL AND tag.source NOT IN ('PubMed', 'Reference', 'Ref', 'EMBL', 'PDB')
        AND tag.code <> 'ECO:0000269'
    GROUP BY ALL
),
sources AS (
    SELECT finding_id, min((-entries, source || ':' || source_id))[2] AS likely_source, max(entries) AS entries
    FROM citations GROUP BY finding_id
)
SELECT finding_id, kind, round(priority, 4) AS priority, summary, suggested_name, suggested_action,
    [reason FOR reason IN coalesce(against, []) IF reason IS NOT NULL] AS against,
    if(2 * sources.entries >= len(subjects), likely_source, NULL) AS likely_source, family, clan_cluster,
    coalesce(detector, kind) AS detector
FROM identified
JOIN (SELECT accession, seq_id FROM judged) AS first_subject ON first_subject.accession = subjects[1]
JOIN sequence_families USING (seq_id)
LEFT JOIN clan_members USING (accession)
LEFT JOIN sources USING (finding_id)
ORDER BY priority DESC, finding_id;

CREATE OR REPLACE TABLE finding_neighbours AS
WITH subjects AS (SELECT finding_id, unnest(subjects) AS accession, compared_with FROM identified),
nearest AS (
    SELECT own.claim, [best[2] FOR best IN max((bitscore, other.head), 3)] AS nearest
    FROM neighbours AS own JOIN claims AS other ON other.claim = own.other
    WHERE own.claim IN (SELECT claim FROM subjects JOIN judged USING (accession) JOIN claims USING (unit, label))
    GROUP BY own.claim
),
pairs AS (
    SELECT finding_id, accession, seq_id, unnest(list_distinct(list_concat(nearest, compared_with))) AS neighbour
    FROM subjects JOIN judged USING (accession) JOIN (SELECT unit, label, claim FROM claims) USING (unit, label)
    LEFT JOIN nearest USING (claim)
),
aligned AS MATERIALIZED (
    SELECT finding_id, pairs.accession, neighbour, a.length, b.length AS neighbour_length,
        align(a.sequence, b.sequence) AS hit
    FROM pairs JOIN judged AS other ON other.accession = neighbour
    JOIN sequences AS a ON a.seq_id = pairs.seq_id JOIN sequences AS b ON b.seq_id = other.seq_id
    WHERE neighbour <> pairs.accession
)
SELECT finding_id, accession, neighbour, hit.identity, span(hit.query_start, hit.query_end) / length AS coverage,
    span(hit.target_start, hit.target_end) / neighbour_length AS neighbour_coverage,
    evalue_of(hit.bitscore, length, neighbour_length) AS evalue,
    hit.query_start AS seq_start, hit.query_end AS seq_end, hit.target_start AS neighbour_start,
    hit.target_end AS neighbour_end
FROM aligned WHERE hit.bitscore > 0 AND (evalue <= 10 OR hit.identity >= 0.8 AND coverage >= 0.8)
ORDER BY finding_id, accession, evalue, neighbour;
