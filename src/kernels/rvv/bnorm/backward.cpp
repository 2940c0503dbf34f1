// The steps of the backward passes.
#include "kernels/rvv/bnorm/loops.hpp"

namespace benchrvv::rvv::bnorm {
namespace {

/// A `plain` step has a loop of its own; the other asks the extras in every strip.
template <class Element, bool plain>
struct GradientStep {
    static constexpr int lmul = 4;

    const Element* src;
    const Element* diff_dst;
    const std::uint8_t* workspace;
    Element* diff_src;
    Element* diff_src1;
    Extras extras;

    GradientStep(const Buffers& buffers, const Extras& given)
        : src(static_cast<Element*>(buffers[Argument::src])),
          diff_dst(static_cast<Element*>(buffers[Argument::diff_dst])),
          workspace(static_cast<std::uint8_t*>(buffers[Argument::workspace])),
          diff_src(static_cast<Element*>(buffers[Argument::diff_src])),
          diff_src1(static_cast<Element*>(buffers[Argument::diff_src1])),
          extras(given) {}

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

    BENCHRVV_INLINE auto distance(auto v, auto at, auto mean) const {
        return sub(v, to_f32(v, at.input.read(v, src)), mean);
    }
};

template <class Element, bool plain>
struct SumGradients : GradientStep<Element, plain> {
    static constexpr PassKind kind = PassKind::sum;
    using GradientStep<Element, plain>::GradientStep;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto mean, auto& first, auto& second) const {
        const auto stored = this->gradient(v, at);
        accumulate(v, first, second, to_f32(v, stored), this->distance(v, at, mean));
    }
};

template <class Element, bool plain>
struct Propagate : GradientStep<Element, plain> {
    static constexpr PassKind kind = PassKind::transform;
    using GradientStep<Element, plain>::GradientStep;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto mean, auto gain, auto offset,
                                    auto tilt) const {
        const auto stored = this->gradient(v, at);
        if (!plain && this->extras.adds) at.input.write(v, this->diff_src1, stored);
        const auto incoming = to_f32(v, stored);
        const auto result =
            !plain && this->extras.given_statistics
                ? mul(v, incoming, gain)
                : mul_add(v, incoming, gain, mul_add(v, this->distance(v, at, mean), tilt, offset));
        at.input.write(v, this->diff_src, from_f32<Element>(v, result));
    }
};

template <template <class, bool> class Step>
Loop choose(DataType type, const Panel& panel, bool plain) {
    return with_type(type, [&](auto constant) {
        using Element = Stored<constant>;
        // Gradients of integers are too rare to earn the plain loops.
        if constexpr (!is_integer(constant)) {
            if (plain && panel.contiguous()) return contiguous_loop<Step<Element, true>>(panel);
        }
        return any_loop<Step<Element, false>>(panel);
    });
}

}  // namespace

Loop gradient_loop(DataType type, const Panel& panel, const Extras& extras) {
    return choose<Propagate>(type, panel, !extras.has_workspace && !extras.given_statistics);
}

Loop gradient_sum_loop(DataType type, const Panel& panel, const Extras& extras) {
    return choose<SumGradients>(type, panel, !extras.has_workspace);
}

}  // namespace benchrvv::rvv::bnorm
