-- One row per claim, panel and witness of `testimony` that aligns with it.
-- Only the verdict has a use for namesakes that do not.
CREATE VIEW work.relatives AS FROM testimony WHERE bitscore > 0;
