// The steps of the backward passes.
#include "kernels/rvv/bnorm/steps.hpp"
#include "kernels/rvv/reduction/loops.hpp"

namespace benchrvv::rvv::bnorm {
namespace {

using reduction::loops_of;

/// A `plain` step is compiled for problems without a workspace. The other tests in every strip.
template <class Element, bool plain>
struct GradientStep {
    static constexpr int lmul = 4;

    const Element* src;
    const Element* diff_dst;
    const std::uint8_t* workspace;
    Element* diff_src;
    Element* diff_src1;
    Extras extras;

    explicit GradientStep(const reduction::Operands& operands)
        : src(operands.tensor<Element>(Argument::src)),
          diff_dst(operands.tensor<Element>(Argument::diff_dst)),
          workspace(operands.tensor<std::uint8_t>(Argument::workspace)),
          diff_src(operands.tensor<Element>(Argument::diff_src)),
          diff_src1(operands.tensor<Element>(Argument::diff_src1)),
          extras(*static_cast<const Extras*>(operands.options)) {}

    /// The stored gradient that the fused ReLU lets through.
    BENCHRVV_INLINE auto gradient(auto v, auto at) const {
        const auto stored = at.output.read(v, diff_dst);
        if (plain || !extras.has_workspace) return stored;
        // Zero is the same bits in every type, and an integer merge needs no scalar f16.
        using Bits = std::conditional_t<
            std::is_integral_v<Element>, Element,
            std::conditional_t<sizeof(Element) == 2, std::int16_t, std::int32_t>>;
        const auto blocked = equal(v, at.output.read(v, workspace), 0);
        return as<Element>(select(v, blocked, Bits{0}, as<Bits>(stored)));
    }

    /// `gradient` as f32. If the forward pass added src1, this also writes it to diff_src1.
    BENCHRVV_INLINE auto pass_on_gradient(auto v, auto at) const {
        const auto stored = gradient(v, at);
        if (!plain && extras.adds) at.input.write(v, diff_src1, stored);
        return to_f32(v, stored);
    }

    BENCHRVV_INLINE auto distance(auto v, auto at, auto mean) const {
        return sub(v, to_f32(v, at.input.read(v, src)), mean);
    }
};

template <class Element, bool plain>
struct SumGradients : GradientStep<Element, plain> {
    static constexpr std::size_t coefficients = 1;
    using Accumulators = std::tuple<reduction::Addition, reduction::Addition>;
    using GradientStep<Element, plain>::GradientStep;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto mean, auto& first, auto& second) const {
        const auto incoming = to_f32(v, this->gradient(v, at));
        const auto distance = this->distance(v, at, mean);
        reduction::add_to(v, first, incoming);
        reduction::add_product_to(v, second, incoming, distance);
    }
};

template <class Element, bool plain>
struct Propagate : GradientStep<Element, plain> {
    static constexpr std::size_t coefficients = 4;
    using Accumulators = std::tuple<>;
    using GradientStep<Element, plain>::GradientStep;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto mean, auto gain, auto offset,
                                    auto tilt) const {
        const auto incoming = this->pass_on_gradient(v, at);
        const auto correction = mul_add(v, this->distance(v, at, mean), tilt, offset);
        const auto result = mul_add(v, incoming, gain, correction);
        at.input.write(v, this->diff_src, from_f32<Element>(v, result));
    }
};

/// Given statistics do not depend on src, so neither does its gradient.
template <class Element>
struct Rescale : GradientStep<Element, false> {
    static constexpr std::size_t coefficients = 2;
    using Accumulators = std::tuple<>;
    using GradientStep<Element, false>::GradientStep;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto /*mean*/, auto gain) const {
        const auto result = mul(v, this->pass_on_gradient(v, at), gain);
        at.input.write(v, this->diff_src, from_f32<Element>(v, result));
    }
};

template <template <class, bool> class Step>
reduction::Loops choose(DataType type, bool plain) {
    return with_type(type, [&](auto constant) {
        using General = Step<Stored<constant>, false>;
        // Gradients of integers are too rare to earn the plain loops.
        if constexpr (!is_integer(constant)) {
            if (plain) return loops_of<Step<Stored<constant>, true>, General>();
        }
        return loops_of<General>();
    });
}

}  // namespace

reduction::Loops gradient_loops(DataType type, const Extras& extras) {
    if (!extras.given_statistics) return choose<Propagate>(type, !extras.has_workspace);
    return with_type(type, [](auto constant) { return loops_of<Rescale<Stored<constant>>>(); });
}

reduction::Loops gradient_sum_loops(DataType type, const Extras& extras) {
    return choose<SumGradients>(type, !extras.has_workspace);
}

}  // namespace benchrvv::rvv::bnorm
