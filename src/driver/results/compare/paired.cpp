#include "driver/results/compare/paired.hpp"

namespace benchrvv::results {

Against judge_against(const Record& former, const Record& latest, const Standard& standard) {
    const Judgement judgement = judge({&former}, {&latest}, standard);
    Against against{.verdict = std::string(name_of(judgement.verdict)),
                    .note = judgement.note,
                    .is_slower = judgement.verdict == Verdict::slower || judgement.may_be_slower};
    if (judgement.base) {
        against.cost = rounded(judgement.base->value);
        against.unit = unit_name(judgement.base->unit);
    }
    if (const auto ratio = judgement.ratio()) against.ratio = rounded(*ratio);
    return against;
}

}  // namespace benchrvv::results
