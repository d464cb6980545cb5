-- One row per key of a name, with the EC numbers that it stands for. These are learnt from the best source that has it:
-- trusted entries and ENZYME's accepted names, then their synonyms, then automatic entries.
CREATE TABLE work.meanings AS
WITH uses AS (
    SELECT key, unnest(stated) AS ec, if(is_trusted, 1, 3) AS rank, species FROM named_entries
    UNION ALL
    SELECT known_keys.key, stated[1], 2, species
    FROM (SELECT accession, unnest(synonyms) AS name FROM known_entries) JOIN known_keys USING (name)
    JOIN named_entries USING (accession)
    WHERE is_trusted AND len(stated) = 1
    UNION ALL
    SELECT key, ec, if(is_accepted, 1, 2), NULL FROM enzyme_keys
),
usual AS (
    SELECT key, ec, rank, count(DISTINCT species) AS species_count, bool_or(species IS NULL) AS in_enzyme
    FROM uses SEMI JOIN (FROM parsed_names WHERE quality = 'specific') USING (key) GROUP BY key, ec, rank
    QUALIFY rank = min(rank) OVER (PARTITION BY key)
        AND (in_enzyme OR species_count >= $usual_share * max(species_count) OVER (PARTITION BY key, rank))
)
SELECT key, list_sort(list(ec)) AS meant,
    min(rank) = 1 AND (max(species_count) >= $established OR bool_or(in_enzyme)) AS is_established
FROM usual GROUP BY key;
