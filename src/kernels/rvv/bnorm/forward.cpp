// The steps of the forward passes.
#include "kernels/rvv/bnorm/loops.hpp"

namespace benchrvv::rvv::bnorm {
namespace {

/// The common endings have loops of their own; `any` asks the extras in every strip.
enum class Ending : std::uint8_t { none, relu, any };

template <class Element, Ending ending>
struct Normalize {
    static constexpr PassKind kind = PassKind::transform;
    static constexpr int lmul = ending == Ending::any ? 4 : 8;

    const Element* src;
    const Element* src1;
    Element* dst;
    std::uint8_t* workspace;
    Extras extras;

    Normalize(const Buffers& buffers, const Extras& given)
        : src(static_cast<Element*>(buffers[Argument::src])),
          src1(static_cast<Element*>(buffers[Argument::src1])),
          dst(static_cast<Element*>(buffers[Argument::dst])),
          workspace(static_cast<std::uint8_t*>(buffers[Argument::workspace])),
          extras(given) {}

    BENCHRVV_INLINE void operator()(auto v, auto at, auto mean, auto gain, auto offset,
                                    auto /*tilt*/) const {
        // Folding the mean into the offset would save a step, and cancel where the mean is large.
        auto y = mul_add(v, sub(v, to_f32(v, at.input.read(v, src)), mean), gain, offset);
        if constexpr (ending == Ending::relu) y = at_least_positive(v, y, 0);
        if constexpr (ending == Ending::any) y = finish(v, at, y);
        at.output.write(v, dst, from_f32<Element>(v, y));
    }

    BENCHRVV_INLINE auto finish(auto v, auto at, auto y) const {
        if (extras.adds) y = add(v, y, to_f32(v, at.input.read(v, src1)));
        if (extras.has_workspace) {
            const auto passes = greater(v, as<std::int32_t>(y), 0);
            at.output.write(v, workspace, select(v, passes, std::uint8_t{1}, std::uint8_t{0}));
        }
        if (extras.rectifies) return at_least_positive(v, y, 0);
        return mul_where(v, less(v, as<std::int32_t>(y), 0), y, extras.slope);
    }
};

template <class Element>
struct SumMoments {
    static constexpr PassKind kind = PassKind::sum;
    static constexpr int lmul = sizeof(Element) == sizeof(float) ? 8 : 4;

    const Element* src;

    SumMoments(const Buffers& buffers, const Extras& /*extras*/)
        : src(static_cast<Element*>(buffers[Argument::src])) {}

    BENCHRVV_INLINE void operator()(auto v, auto at, auto mean, auto& first, auto& second) const {
        const auto distance = sub(v, to_f32(v, at.input.read(v, src)), mean);
        accumulate(v, first, second, distance, distance);
    }
};

}  // namespace

Loop normalizing_loop(DataType type, const Panel& panel, const Extras& extras) {
    return with_type(type, [&](auto constant) {
        using Element = Stored<constant>;
        if (!panel.contiguous() || extras.adds || extras.has_workspace || extras.slope != 1) {
            return any_loop<Normalize<Element, Ending::any>>(panel);
        }
        return extras.rectifies ? contiguous_loop<Normalize<Element, Ending::relu>>(panel)
                                : contiguous_loop<Normalize<Element, Ending::none>>(panel);
    });
}

Loop moment_loop(DataType type, const Panel& panel, const Extras& /*extras*/) {
    return with_type(type,
                     [&](auto constant) { return any_loop<SumMoments<Stored<constant>>>(panel); });
}

}  // namespace benchrvv::rvv::bnorm
