-- One row per claim and near trusted claim, its own among them, with the alignment of their heads.
-- The verdict hears a claim through its head alone, but any of its entries may be the one that has the sites.
CREATE TABLE work.site_relatives AS
SELECT claim, other, relative, side, bitscore, identity, coverage
FROM relatives WHERE panel = 'trusted' AND other <> claim
UNION ALL
SELECT claim, claim, NULL, 'namesake', $bits_per_residue * length, $unit_identity, 1
FROM claims WHERE is_trusted AND NOT in_reference AND len(accessions) > 1;
