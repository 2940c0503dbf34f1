// The vector code behind statistics.hpp.
#include "kernels/rvv/normalization/deviation.hpp"
#include "kernels/rvv/normalization/statistics.hpp"
#include "kernels/rvv/reduction/loops.hpp"

namespace benchrvv::rvv::normalization {
namespace {

using reduction::Addition;
using reduction::loops_of;

// A mean that is this close, relatively, is as good as an f32 mean gets.
constexpr float mean_resolution = 0x1p-21F;

template <class Element, Terms terms>
struct SumMoments {
    static constexpr bool centred = terms == Terms::centred || terms == Terms::centred_squares;
    static constexpr bool has_both = terms == Terms::centred || terms == Terms::raw;
    static constexpr std::size_t coefficients = centred ? 1 : 0;
    using Accumulators =
        std::conditional_t<has_both, std::tuple<Addition, Addition>, std::tuple<Addition>>;
    static constexpr int lmul = sizeof(Element) == sizeof(float) || !has_both ? 8 : 4;

    const Element* src;

    explicit SumMoments(const reduction::Operands& operands)
        : src(operands.tensor<Element>(Argument::src)) {}

    BENCHRVV_INLINE static void take(auto v, auto distance, auto& first, auto&... sum) {
        if constexpr (terms == Terms::raw_sum) {
            reduction::add_to(v, first, distance);
        } else {
            reduction::add_product_to(v, first, distance, distance);
            (reduction::add_to(v, sum, distance), ...);
        }
    }

    BENCHRVV_INLINE void operator()(auto v, auto at, auto centre, auto&... partials) const
        requires centred
    {
        take(v, sub(v, to_f32(v, at.input.read(v, src)), centre), partials...);
    }

    BENCHRVV_INLINE void operator()(auto v, auto at, auto&... partials) const
        requires(!centred)
    {
        take(v, to_f32(v, at.input.read(v, src)), partials...);
    }
};

}  // namespace

reduction::Loops moment_loops(DataType type, Terms terms) {
    return with_type(type, [&](auto constant) {
        using enum Terms;
        using Element = Stored<constant>;
        // Statistics of integers are too rare to earn the cheaper loops.
        if constexpr (!is_integer(constant)) {
            if (terms == raw) return loops_of<SumMoments<Element, raw>>();
            if (terms == raw_sum) return loops_of<SumMoments<Element, raw_sum>>();
            if (terms == raw_squares) return loops_of<SumMoments<Element, raw_squares>>();
            if (terms == centred_squares) return loops_of<SumMoments<Element, centred_squares>>();
        }
        return loops_of<SumMoments<Element, centred>>();
    });
}

bool update_statistics(std::int64_t groups, const Moments& moments, float tolerance, float* means,
                       float* variances) {
    const float* const squares = moments.squares;
    const float* const sums = moments.sums;
    const float* const centres = moments.centres;
    const float share = moments.share;
    bool trusted = true;
    for_each_strip<GroupLanes::lmul>(groups, [&](auto v, std::int64_t group) BENCHRVV_LAMBDA {
        const auto distance = mul(v, load_raw(v, sums + group), share);
        const auto square = mul(v, load_raw(v, squares + group), share);
        const auto mean = add(v, load_raw(v, centres + group), distance);
        const auto variance =
            at_least_positive(v, negated_mul_add(v, distance, distance, square), 0);
        store_raw(v, means + group, mean);
        store_raw(v, variances + group, variance);

        // Written so that a square that overflowed around a poor centre is not trusted either.
        const auto slack = mul(v, mean, mean_resolution);
        const auto excess = sub(v, square, variance);
        const auto allowed = mul_add(v, slack, slack, mul(v, variance, tolerance * tolerance));
        trusted &= all(v, less_equal(v, excess, allowed));
    });
    return trusted;
}

bool are_near_zero(std::int64_t groups, const float* means, const float* variances) {
    bool is_any_far = false;
    for_each_strip<GroupLanes::lmul>(groups, [&](auto v, std::int64_t group) BENCHRVV_LAMBDA {
        const auto inverse = estimate_reciprocal_sqrt(v, load_raw(v, variances + group));
        const auto deviations = mul(v, load_raw(v, means + group), inverse);
        // A group of zeros makes this NaN, and so counts as near.
        is_any_far |= any(v, greater(v, mul(v, deviations, deviations), 64.0F));
    });
    return !is_any_far;
}

void scale_values(std::int64_t count, const float* from, float factor, float* to) {
    for_each_strip<GroupLanes::lmul>(count, [=](auto v, std::int64_t at) BENCHRVV_LAMBDA {
        store_raw(v, to + at, mul(v, load_raw(v, from + at), factor));
    });
}

void invert_deviations(std::int64_t count, const float* variances, float epsilon, float* inverses) {
    for_each_strip<GroupLanes::lmul>(count, [=](auto v, std::int64_t at) BENCHRVV_LAMBDA {
        store_raw(v, inverses + at, inverse_deviation(v, load_raw(v, variances + at), epsilon));
    });
}

}  // namespace benchrvv::rvv::normalization
