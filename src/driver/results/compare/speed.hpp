// Whether a case that passed in both runs has changed its speed, or only seems to.
#pragma once

#include "driver/results/compare/judge.hpp"

namespace benchrvv::results {

/// `slower`, `faster` or `unchanged`, if the ratio were free of noise.
Verdict verdict_for(double ratio, double threshold);

/// Null if none passed.
const Record* pass_in(const Repeats& repeats);

/// A time is the median of all the repeats' samples.
std::optional<Cost> pooled_cost(const Repeats& repeats);

Judgement judge_costs(const Repeats& base, const Repeats& latest, const Standard& standard);

}  // namespace benchrvv::results
