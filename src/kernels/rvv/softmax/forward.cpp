// The steps of the forward passes.
#include "kernels/rvv/math/log.hpp"
#include "kernels/rvv/math/reciprocal.hpp"
#include "kernels/rvv/reduction/loops.hpp"
#include "kernels/rvv/softmax/steps.hpp"

namespace benchrvv::rvv::softmax {
namespace {

using reduction::contiguous_loops_of;
using reduction::with_float_type;

template <class From, class To>
struct TypedStreams {
    const From* from;
    To* to;
    float scale;

    explicit TypedStreams(const reduction::Operands& operands) {
        const auto& streams = *static_cast<const Streams*>(operands.options);
        from = static_cast<const From*>(streams.from);
        to = static_cast<To*>(streams.to);
        scale = streams.scale;
    }
};

/// A NaN is passed over here, and reaches every result through the sum.
template <class Element>
struct FindMaximum : TypedStreams<Element, float> {
    static constexpr int lmul = 8;
    static constexpr std::size_t coefficients = 0;
    using Accumulators = std::tuple<reduction::Maximum<float>>;
    using TypedStreams<Element, float>::TypedStreams;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto& maximum) const {
        const auto x = to_f32(v, at.input.read(v, this->from));
        if constexpr (!std::is_same_v<Element, float>) at.output.write(v, this->to, x);
        reduction::accumulate<reduction::Maximum<float>>(v, maximum, x);
    }
};

/// The gain cancels, so the polynomial can have a leading coefficient of 1. The gain is also what
/// keeps a masked element on the common path: its term is tiny but normal, and only the last
/// multiplication takes it to 0.
template <Exponential exponential>
using Exp2 = RaisedExp2<exponential == Exponential::full ? Precision::full : Precision::half>;

template <Exponential exponential>
constexpr auto terms = monic(Exp2<exponential>::terms);

template <Exponential exponential>
constexpr float gain =
    Exp2<exponential>::gain / Exp2<exponential>::terms[0] * terms<exponential>[0];

template <Exponential exponential, bool writes>
struct SumExponentials : TypedStreams<float, float> {
    static constexpr int lmul = 4;
    static constexpr std::size_t coefficients = 1;
    using Accumulators = std::tuple<reduction::Addition>;
    using TypedStreams::TypedStreams;

    float factor = std::min(scale * log2_e, std::numeric_limits<float>::max());

    template <class Maximum>
    BENCHRVV_INLINE void operator()(auto v, auto at, Maximum maximum, auto& sum) const {
        constexpr std::size_t residents = IsVector<Maximum> ? 3 : 4;
        constexpr float shift = shifter + Exp2<exponential>::raise;
        const auto distance = mul(v, sub(v, at.input.read(v, from), maximum), factor);
        const auto z = at_least_negative(v, distance, Exp2<exponential>::lowest);
        const auto shifted = add(v, z, shift);
        const auto mantissa = exp2_of_rest<residents>(v, z, shifted, shift, terms<exponential>);
        const auto term = as<float>(
            integer_mul_add(v, as<std::uint32_t>(shifted), 1U << 23, as<std::uint32_t>(mantissa)));
        if constexpr (writes) at.output.write(v, to, term);
        reduction::add_to(v, sum, term);
    }
};

template <class Element>
struct Scale : TypedStreams<float, Element> {
    static constexpr int lmul = 8;
    static constexpr int lmul_across = 8;
    static constexpr std::size_t coefficients = 1;
    using Accumulators = std::tuple<>;
    using TypedStreams<float, Element>::TypedStreams;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto factor) const {
        const auto y = mul(v, at.input.read(v, this->from), factor);
        at.output.write(v, this->to, from_f32<Element>(v, y));
    }
};

template <class Element, bool scaled>
struct SubtractLogarithm : TypedStreams<float, Element> {
    static constexpr int lmul = 8;
    static constexpr std::size_t coefficients = 2;
    using Accumulators = std::tuple<>;
    using TypedStreams<float, Element>::TypedStreams;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto maximum, auto logarithm) const {
        // The sum of the two would lose the logarithm's digits beside a large maximum.
        auto distance = sub(v, at.input.read(v, this->from), maximum);
        if constexpr (scaled) distance = mul(v, distance, this->scale);
        at.output.write(v, this->to, from_f32<Element>(v, sub(v, distance, logarithm)));
    }
};

BENCHRVV_INLINE void update_rows(std::int64_t rows, float* values, auto function) {
    for_each_strip<reduction::GroupLanes::lmul>(rows, [&](auto v, auto row) BENCHRVV_LAMBDA {
        store_raw(v, values + row, function(v, load_raw(v, values + row)));
    });
}

}  // namespace

reduction::Loops maximum_loops(DataType from) {
    return with_float_type(
        from, [](auto type) { return contiguous_loops_of<FindMaximum<Stored<type>>>(); });
}

reduction::Loops exponential_loops(Exponential exponential, bool writes) {
    using enum Exponential;
    if (exponential == cheaper) {
        return writes ? contiguous_loops_of<SumExponentials<cheaper, true>>()
                      : contiguous_loops_of<SumExponentials<cheaper, false>>();
    }
    return writes ? contiguous_loops_of<SumExponentials<full, true>>()
                  : contiguous_loops_of<SumExponentials<full, false>>();
}

reduction::Loops scaling_loops(DataType to) {
    return with_float_type(to,
                           [](auto type) { return contiguous_loops_of<Scale<Stored<type>>>(); });
}

reduction::Loops logarithm_loops(DataType to, bool scaled) {
    if (scaled) return contiguous_loops_of<SubtractLogarithm<float, true>>();
    return with_float_type(to, [](auto type) {
        return contiguous_loops_of<SubtractLogarithm<Stored<type>, false>>();
    });
}

void limit_maxima(std::int64_t rows, float* maxima) {
    update_rows(rows, maxima, [](auto v, auto maximum) BENCHRVV_LAMBDA {
        return max(v, maximum, std::numeric_limits<float>::lowest());
    });
}

void invert_sums(std::int64_t rows, float* sums) {
    // The term of a row's maximum is the gain, which is far above 1.
    update_rows(rows, sums, [](auto v, auto sum) BENCHRVV_LAMBDA {
        return select(v, less(v, sum, 1.0F), 0.0F, reciprocal<Grade::fine>(v, sum));
    });
}

void take_logarithms(std::int64_t rows, float* sums, Exponential exponential) {
    using enum Exponential;
    const float unit = exponential == full ? gain<full> : gain<cheaper>;
    // Where one element has all the weight, the division makes its result exactly 0.
    update_rows(rows, sums, [=](auto v, auto sum) BENCHRVV_LAMBDA {
        return Log<Precision::full>{}(v, quotient(v, sum, splat(v, unit)));
    });
}

}  // namespace benchrvv::rvv::softmax
