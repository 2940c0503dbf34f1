#include "driver/families/rules.hpp"

#include <cmath>

#include "driver/data/elementwise.hpp"
#include "reference/format.hpp"

namespace benchrvv {
namespace {

using enum Argument;

/// Hunting data is full of infinities and huge values, which would leave little to check in a sum.
/// So a backward case first gets these sets, and then the usual ones.
enum SumVariant : std::uint8_t {
    /// Both signs, as in a network.
    mixed,
    /// Terms of one sign, so that nothing cancels and a drifting sum shows.
    one_sign,
    /// The same in whole numbers, whose sum is exact in any order, so that one lost term shows.
    whole,
    sum_variants,
};

/// Draws negative values, or zeros where the sums would otherwise leave their type.
auto negative_values(const Problem& problem, bool are_whole) {
    const Tensor& sums = problem.tensors[diff_weights];
    const auto terms = static_cast<double>(problem.elements()) /
                       static_cast<double>(std::max<std::int64_t>(sums.elements(), 1));
    // A term is at most 4, and needs both of its factors.
    const double density = std::sqrt(reference::format_of(sums.type).highest / (4 * terms));
    return [density, are_whole](Random& random) {
        const double size = random.real(0.75, 2);
        return random.real(0, 1) < density ? -(are_whole ? std::round(size) : size) : 0;
    };
}

class PreluRules final : public ElementwiseRules {
public:
    [[nodiscard]] Hints hints(const Problem& problem) const override {
        return {.thresholds = thresholds_of_arithmetic(problem.tensors[src].type)};
    }

    [[nodiscard]] int hunting_variants(const Problem& problem) const override {
        return (problem.is_backward() ? sum_variants : 0) +
               ElementwiseRules::hunting_variants(problem);
    }

    void fill(const Problem& problem, const Draw& draw, const Buffers& inputs) const override {
        if (!problem.is_backward() || draw.kind != DataKind::hunting) {
            ElementwiseRules::fill(problem, draw, inputs);
        } else if (draw.variant == mixed) {
            ElementwiseRules::fill(problem, {DataKind::ordinary, 0, draw.random}, inputs);
        } else if (draw.variant < sum_variants) {
            fill_elementwise(problem, {.tame = negative_values(problem, draw.variant == whole)},
                             {DataKind::tame, 0, draw.random}, inputs);
        } else {
            ElementwiseRules::fill(problem, {draw.kind, draw.variant - sum_variants, draw.random},
                                   inputs);
        }
    }

    [[nodiscard]] Threshold benchdnn_threshold(const Problem& problem,
                                               Argument output) const override {
        return {.relative = 2 * reference::format_of(problem.tensors[output].type).epsilon};
    }

    [[nodiscard]] std::optional<Argument> swept_argument(const Problem& problem) const override {
        return problem.is_backward() ? std::nullopt : ElementwiseRules::swept_argument(problem);
    }
};

}  // namespace

const Rules& prelu_rules() {
    static const PreluRules rules;
    return rules;
}

}  // namespace benchrvv
