// The rules of batch, layer and group normalization.
#pragma once

#include "driver/families/rules.hpp"
#include "reference/norm/norm.hpp"

namespace benchrvv {

class NormRules : public Rules {
public:
    /// Enough sets for every kind of population to come up, one of stretches, and where sums are
    /// long, whole numbers.
    [[nodiscard]] int hunting_variants(const Problem& problem) const override;
    void fill(const Problem& problem, const Draw& draw, const Buffers& inputs) const override;
    /// A backward norm on the user's own `src` must see what the forward pass would have left it.
    /// This writes the statistics that the user did not give, and the mask of a fused ReLU.
    void follow_inline_values(const Case& test_case, const Buffers& inputs) const override;
    [[nodiscard]] bool holds_numbers(Argument output) const override {
        return output != Argument::workspace && Rules::holds_numbers(output);
    }
    [[nodiscard]] Threshold benchdnn_threshold(const Problem& problem,
                                               Argument output) const override;

private:
    [[nodiscard]] virtual reference::Norm norm_of(const Problem& problem) const = 0;
};

template <class Operation>
class NormRulesOf : public NormRules {
    [[nodiscard]] reference::Norm norm_of(const Problem& problem) const override {
        return reference::norm_of(problem, std::get<Operation>(problem.operation));
    }
};

}  // namespace benchrvv
