-- One row per claim that is a piece of a protein, an isoform, a pseudogene, or a rare fusion of two proteins.
-- Its shape explains why it resembles other entries so oddly, and one cause should give one finding.
CREATE TABLE work.misshapen AS
SELECT claim FROM short_claims WHERE NOT is_mature AND as_short = 0
UNION SELECT claim FROM claims LEFT JOIN composites USING (unit) WHERE alike = 0 OR NOT is_whole;
