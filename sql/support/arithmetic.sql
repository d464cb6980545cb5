-- Small macros that several steps use.
-- Sums are taken over whole numbers, so that no result depends on the order of the rows or on the threads.
CREATE MACRO work.clamp(x, lowest, highest) AS
    CASE WHEN x < lowest THEN lowest WHEN x > highest THEN highest ELSE x END;

-- 0 at `low`, 1 at `high`, and a straight line between.
CREATE MACRO work.ramp(x, low, high) AS clamp((x - low) / (high - low), 0, 1);

CREATE MACRO work.total(x) AS sum((x * 1e9)::BIGINT) / 1e9;

CREATE MACRO work.is_related(bitscore, a_length, b_length)
    AS bitscore >= log2(a_length::DOUBLE * b_length / $chance_alignment);

-- The closer the nearest relative is, the less the others matter.
CREATE MACRO work.ballot(share, top_identity) AS pow(share, $steepness
    * (1 + $steepness * ramp(top_identity, $unit_identity, 1)));

CREATE MACRO work.merged(lists) AS list_sort(list_distinct(flatten(lists)));

-- An aggregate: the choice with the greatest weight, and its share of all the weight.
CREATE MACRO work.winner(ballots) AS list_max(list_transform(list_distinct(list_transform(ballots,
    lambda b: [b.choice])), lambda c: {
    share: list_sum(list_transform(ballots, lambda b: if([b.choice] = c, b.weight, 0)))
        / greatest(list_sum(list_transform(ballots, lambda b: b.weight)), 1),
    choice: c[1]
}));
CREATE MACRO work.vote(choice, weight) AS winner(list({choice: choice, weight: ceil(weight * 1e6)::BIGINT}));
