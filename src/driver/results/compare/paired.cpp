#include "driver/results/compare/paired.hpp"

#include <algorithm>

#include "driver/results/compare/speed.hpp"

namespace benchrvv::results {
namespace {

/// Sampling goes on until luck is this poor an explanation of the turns. That there is a change
/// must satisfy the test of a run with 10,000 cases, which takes 20 turns that agree. On which side
/// of the threshold it lies takes 6.
constexpr double settles_a_change = 1e-6;
constexpr double settles_the_side = 0.02;

double chance_above(const Samples& ratios, double bound) {
    const auto is_above = [&](double ratio) { return ratio > bound; };
    return sign_test(std::ranges::count_if(ratios, is_above), std::ssize(ratios));
}

double chance_below(const Samples& ratios, double bound) {
    const auto is_below = [&](double ratio) { return ratio < bound; };
    return sign_test(std::ranges::count_if(ratios, is_below), std::ssize(ratios));
}

/// A change must be larger than the threshold, and too many turns must share its direction for
/// luck.
void judge_turns(Against& against, const Samples& ratios, const Standard& standard) {
    const double ratio = quantile(ratios, 0.5);
    Verdict verdict = verdict_for(ratio, standard.threshold);
    const bool slower = verdict == Verdict::slower;
    const double chance = slower ? chance_above(ratios, 1) : chance_below(ratios, 1);
    against = {.cost = against.cost,
               .unit = against.unit,
               .ratio = rounded(ratio),
               .turns = std::ssize(ratios),
               .is_slower = slower};
    if (verdict != Verdict::unchanged && chance > standard.allowed_chance()) {
        verdict = Verdict::inconclusive;
        // A gate that was given too few samples ever to close must not stay open.
        const bool too_few = sign_test(against.turns, against.turns) > standard.allowed_chance();
        against.is_slower = slower && too_few;
        against.note = too_few ? "too few samples: run again without --fix-times-per-prb"
                               : "the turns disagree: run again on a calmer machine";
    }
    against.verdict = name_of(verdict);
}

/// As in `compare`, instructions never stand in for cycles.
Record without_instructions(Record record) {
    if (record.model) record.model->instructions.reset();
    return record;
}

}  // namespace

Samples turn_ratios(const std::vector<Samples>& former, const std::vector<Samples>& latest) {
    Samples ratios;
    for (std::size_t turn = 0; turn < std::min(former.size(), latest.size()); ++turn) {
        Samples pairs(std::min(former[turn].size(), latest[turn].size()));
        for (std::size_t index = 0; index < pairs.size(); ++index)
            pairs[index] = latest[turn][index] / former[turn][index];
        if (!pairs.empty()) ratios.push_back(quantile(pairs, 0.5));
    }
    return ratios;
}

bool is_settled(const Samples& ratios, double threshold) {
    if (ratios.empty()) return false;
    const Verdict verdict = verdict_for(quantile(ratios, 0.5), threshold);
    if (verdict == Verdict::unchanged)
        return chance_below(ratios, 1 + threshold) <= settles_the_side;
    if (verdict == Verdict::faster) return chance_below(ratios, 1) <= settles_a_change;
    return chance_above(ratios, 1) <= settles_a_change &&
           chance_above(ratios, 1 + threshold) <= settles_the_side;
}

Against judge_against(const Record& former, const Record& latest, const Standard& standard) {
    const Record before = without_instructions(former);
    const Record after = without_instructions(latest);
    const Judgement judgement = judge({&before}, {&after}, standard);
    // A kernel that has lost its cycles would otherwise pass the gate at any speed.
    const bool lost_cycles = judgement.lacks_model && judgement.base;
    Against against{.verdict = std::string(name_of(judgement.verdict)),
                    .note = judgement.note,
                    .is_slower = judgement.verdict == Verdict::slower || judgement.may_be_slower ||
                                 lost_cycles};
    if (judgement.base) {
        against.cost = rounded(judgement.base->value);
        against.unit = unit_name(judgement.base->unit);
    }
    if (const auto ratio = judgement.ratio()) against.ratio = rounded(*ratio);
    if (against.ratio && former.time && latest.time) {
        const Samples ratios = turn_ratios(former.time->turns_ns, latest.time->turns_ns);
        if (!ratios.empty()) judge_turns(against, ratios, standard);
    }
    return against;
}

}  // namespace benchrvv::results
