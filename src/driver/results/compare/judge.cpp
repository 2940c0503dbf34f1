#include "driver/results/compare/judge.hpp"

#include <algorithm>

#include "driver/results/compare/statistics.hpp"
#include "driver/results/describe.hpp"

namespace benchrvv::results {
namespace {

/// The chance of one false alarm among all the cases of a comparison.
constexpr double false_alarm_chance = 0.01;

const Record* find(const Repeats& repeats, bool (*wanted)(const Record&)) {
    const auto found =
        std::ranges::find_if(repeats, [&](const Record* record) { return wanted(*record); });
    return found == repeats.end() ? nullptr : *found;
}

const Record* failure_in(const Repeats& repeats) {
    return find(repeats, [](const Record& record) { return record.failed(); });
}

const Record* pass_in(const Repeats& repeats) {
    return find(repeats,
                [](const Record& record) { return record.status == RecordStatus::passed; });
}

/// Noise only ever adds time, so the quickest repeat is the one that met the least of it.
const Record& best_of(const Repeats& repeats) {
    const Record* best = repeats.front();
    for (const Record* record : repeats) {
        const auto cost = cost_of(*record);
        const auto least = cost_of(*best);
        if (cost && (!least || cost->value < least->value)) best = record;
    }
    return *best;
}

void judge_times(const Samples& slow, Samples fast, const Standard& standard,
                 Judgement& judgement) {
    const double allowed = false_alarm_chance / static_cast<double>(standard.tests);
    judgement.too_few_samples = least_chance(slow.size(), fast.size()) > allowed;
    if (judgement.verdict == Verdict::unchanged) return;

    for (double& sample : fast) sample *= 1 + standard.threshold;
    judgement.chance = rank_test(slow, fast);
    if (*judgement.chance <= allowed && std::ranges::min(slow) > std::ranges::min(fast)) return;
    judgement.verdict = Verdict::unchanged;
    judgement.note = judgement.too_few_samples ? "too few samples" : "within the noise";
}

Judgement judge_costs(const Record& base, const Record& latest, const Standard& standard) {
    Judgement judgement{.base = cost_of(base), .latest = cost_of(latest)};
    // Instructions are counted even where there is no llvm-mca.
    if (!judgement.ratio() && base.model && latest.model && base.model->instructions > 0) {
        judgement.base = {base.model->instructions, Unit::instructions};
        judgement.latest = {latest.model->instructions, Unit::instructions};
    }
    const auto ratio = judgement.ratio();
    if (!ratio) {
        if (judgement.base || judgement.latest) judgement.note = "not measured alike";
        return judgement;
    }
    if (*ratio > 1 + standard.threshold) judgement.verdict = Verdict::slower;
    if (1 / *ratio > 1 + standard.threshold) judgement.verdict = Verdict::faster;
    if (!base.model && base.time && latest.time) {
        const auto [slow, fast] = *ratio > 1 ? std::pair(&*latest.time, &*base.time)
                                             : std::pair(&*base.time, &*latest.time);
        judge_times(slow->samples_ns, fast->samples_ns, standard, judgement);
    }
    return judgement;
}

}  // namespace

Judgement judge(const Repeats& base, const Repeats& latest, const Standard& standard) {
    const bool failed_before = failure_in(base) != nullptr;
    if (const Record* failure = failure_in(latest)) {
        const bool known = failed_before || failure->expected_failure;
        return {.verdict = known ? Verdict::still_failing : Verdict::newly_failing,
                .note = reason_of(*failure)};
    }
    if (!pass_in(latest)) {
        if (!failed_before && !pass_in(base)) return {.verdict = Verdict::skipped};
        return {.verdict = Verdict::missing,
                .base = cost_of(best_of(base)),
                .note = latest.empty() ? "" : reason_of(*latest.front())};
    }
    if (failed_before || !pass_in(base)) {
        return {.verdict = failed_before ? Verdict::fixed : Verdict::added,
                .latest = cost_of(best_of(latest))};
    }
    return judge_costs(best_of(base), best_of(latest), standard);
}

}  // namespace benchrvv::results
