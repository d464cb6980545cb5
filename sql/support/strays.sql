-- One row per claim that its own panel plainly contradicts, with the share of its namesakes that are unrelated to it.
-- A stray accuses nobody and lends its name to nobody, or one error would condemn its rightly named neighbours.
CREATE TABLE work.contested AS FROM neighbours WHERE is_contested;

CREATE TABLE work.strays AS
SELECT claim, max(unrelated_share) FILTER (function = 0) AS unrelated_share
FROM functions_near('contested') JOIN claims USING (claim)
WHERE panel = if(is_trusted, 'trusted', 'automatic') AND trust <> 'experimental'
GROUP BY claim
HAVING max(support) FILTER (function = 0) < $stray_support * max(support) FILTER (function <> 0 AND sources > 1);

-- Of two strays that contradict each other, the one that is more at home under its name is still heard.
CREATE TABLE work.testimony AS
SELECT neighbours.*
FROM neighbours LEFT JOIN strays AS own USING (claim) LEFT JOIN strays AS witness ON witness.claim = other
WHERE side <> 'rival' OR witness.claim IS NULL OR witness.unrelated_share < own.unrelated_share;
