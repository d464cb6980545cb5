-- One row per curated claim whose mnemonic is neither that of its namesakes nor that of its rival.
-- A copied name comes with its mnemonic, so a curator looked at this entry on its own.
CREATE TABLE work.deliberate_names AS
WITH borne AS (SELECT key, mnemonic, count(*) AS claims FROM claims GROUP BY key, mnemonic)
SELECT DISTINCT own.claim, own.mnemonic
FROM evidence JOIN claims AS own USING (claim) JOIN borne USING (key, mnemonic)
JOIN claims AS other ON other.claim = rival.best.other
WHERE claims = 1 AND own.mnemonic IS DISTINCT FROM other.mnemonic;
