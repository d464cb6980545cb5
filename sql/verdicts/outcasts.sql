-- One row per automatic claim whose name shares no word with any of its many close relatives' names.
-- Automatic names are too untidy to tell paralogues apart, but however various they are, they show a gross error.
CREATE TABLE work.outcasts AS
WITH near AS (
    SELECT evidence.claim, subject.name, coalesce(len(own.members), 0) AS fellows,
        coalesce(own.unrelated_share >= $half, false) AS is_at_home_elsewhere, list(DISTINCT other.name) AS names,
        count(DISTINCT relatives.source) FILTER (identity >= $distant AND coverage >= $shortness) AS close_sources
    FROM evidence JOIN claims AS subject USING (claim) JOIN labels USING (label) JOIN relatives USING (claim, panel)
    JOIN claims AS other ON other.claim = relatives.other
    WHERE panel = 'automatic' AND is_activity AND fellows < $established AND side = 'rival'
    GROUP BY ALL HAVING close_sources >= $depth
)
SELECT claim, close_sources / (close_sources + $established + 2 * fellows)
    * if(is_at_home_elsewhere, 1, $synonym_discount) AS doubt
FROM near WHERE NOT shares_words(name, names);
