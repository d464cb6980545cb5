-- One E-value for a bit score between two sequences: what BLAST gives when the shorter one searches this database.
-- It has BLAST's correction for alignments that run out of sequence (Park et al. 2012), for BLOSUM62 and gaps of 11 + k.

-- The normal distribution's tail, and its expected overshoot. These closed forms are within 5%.
CREATE MACRO _normal_below(z) AS
CASE WHEN z > 0 THEN 1 ELSE 0 END
+ CASE WHEN z > 0 THEN -1 ELSE 1 END * 0.3989 * exp(-z * z / 2) / (abs(z) + 0.8 * exp(-0.4 * abs(z)));

CREATE MACRO _normal_overshoot(z) AS greatest(z, 0) + 0.3989 * exp(-z * z / 2) / (1 + 0.9 * abs(z) * (1 + abs(z)));

-- How far a sequence's length exceeds that of a chance alignment with this score, in standard deviations.
CREATE MACRO _room(bits, residues) AS (residues - 4.9325 * bits + 49.33) / sqrt(greatest(110.6 * bits - 1413, 319));

CREATE MACRO _search_area(bits, a, b) AS
greatest(110.6 * bits - 1413, 319) * _normal_overshoot(_room(bits, a)) * _normal_overshoot(_room(bits, b))
+ greatest(113.3 * bits - 1450, 327) * _normal_below(_room(bits, a)) * _normal_below(_room(bits, b));

CREATE MACRO _chance_hits(bits, a, b, residues) AS _search_area(bits, a, b) * pow(2, -bits) * residues / greatest(a, b);

CREATE MACRO evalue_of(bitscore, length_a, length_b) AS
_chance_hits(bitscore::DOUBLE, length_a, length_b, (SELECT residues FROM search_state));

COMMENT ON MACRO evalue_of IS 'The E-value in this database of a bit score between sequences of two lengths.';
