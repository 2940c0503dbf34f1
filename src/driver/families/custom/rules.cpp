#include <algorithm>

#include "driver/families/custom/data.hpp"
#include "driver/families/rules.hpp"

namespace benchrvv {
namespace {

class CustomRules final : public Rules {
public:
    /// The product of the sizes: the terms of a dot product, or those of a matrix product.
    [[nodiscard]] std::int64_t work(const Problem& problem) const override {
        std::int64_t product = 1;
        for (const std::int64_t size : problem.custom_part().sizes())
            product *= std::max<std::int64_t>(size, 1);
        return product;
    }

    /// Only the user's program can make a smaller problem, so this has no dimension to cut.
    [[nodiscard]] const Tensor& leading_tensor(const Problem& /*problem*/) const override {
        static constexpr Tensor none;
        return none;
    }

    [[nodiscard]] int hunting_variants(const Problem& problem) const override {
        return custom_variants(problem);
    }

    void fill(const Problem& problem, const Draw& draw, const Buffers& inputs) const override {
        fill_custom(problem, draw, inputs);
    }

    /// benchdnn has no such driver.
    [[nodiscard]] Threshold benchdnn_threshold(const Problem& /*problem*/,
                                               Argument /*output*/) const override {
        return {};
    }
};

}  // namespace

const Rules& custom_rules() {
    static const CustomRules rules;
    return rules;
}

}  // namespace benchrvv
