#include "driver/results/compare/judge.hpp"

#include <algorithm>

#include "driver/results/compare/speed.hpp"
#include "driver/results/describe.hpp"

namespace benchrvv::results {

const Record* failure_in(const Repeats& repeats) {
    const auto found = std::ranges::find_if(repeats, &Record::failed);
    return found == repeats.end() ? nullptr : *found;
}

bool Judgement::tells_speed() const {
    return ratio() && (verdict != Verdict::inconclusive || may_be_slower);
}

bool Judgement::is_regression() const {
    return may_be_slower || verdict == Verdict::slower || verdict == Verdict::newly_failing ||
           verdict == Verdict::newly_skipped;
}

Judgement judge(const Repeats& base, const Repeats& latest, const Standard& standard) {
    const Record* const earlier = failure_in(base);
    const bool failed_before = earlier != nullptr;
    if (const Record* failure = failure_in(latest)) {
        // A failure that was excused covers no failure of another kind.
        const bool as_before =
            failed_before && (!earlier->expected_failure || earlier->failure == failure->failure);
        const bool known = as_before || failure->expected_failure;
        return {.verdict = known ? Verdict::still_failing : Verdict::newly_failing,
                .note = reason_of(*failure)};
    }
    if (!pass_in(latest)) {
        if (!failed_before && !pass_in(base)) return {.verdict = Verdict::skipped};
        const bool refused =
            pass_in(base) && !latest.empty() && latest.front()->status == RecordStatus::skipped;
        return {.verdict = refused ? Verdict::newly_skipped : Verdict::missing,
                .base = pooled_cost(base),
                .note = latest.empty() ? "" : reason_of(*latest.front())};
    }
    if (failed_before && standard.why_not_clear) {
        return {.verdict = Verdict::inconclusive,
                .note = "it failed, and " + *standard.why_not_clear};
    }
    if (failed_before || !pass_in(base)) {
        return {.verdict = failed_before ? Verdict::fixed : Verdict::added,
                .latest = pooled_cost(latest)};
    }
    return judge_costs(base, latest, standard);
}

}  // namespace benchrvv::results
