#include "kernels/rvv/lnorm/steps.hpp"

#include "kernels/rvv/reduction/loops.hpp"

namespace benchrvv::rvv::lnorm {
namespace {

using reduction::Addition;
using reduction::contiguous_loops_of;
using reduction::with_float_type;

/// The tensors of all steps.
template <class Element>
struct RowTensors {
    static constexpr int lmul = 4;

    const Element* src;
    const Element* diff_dst;
    Element* dst;
    Element* diff_src;
    // What is read by member.
    const float* scales;
    const float* means;
    const float* inverses;

    explicit RowTensors(const reduction::Operands& operands)
        : src(operands.tensor<Element>(Argument::src)),
          diff_dst(operands.tensor<Element>(Argument::diff_dst)),
          dst(operands.tensor<Element>(Argument::dst)),
          diff_src(operands.tensor<Element>(Argument::diff_src)),
          scales(static_cast<const float*>(operands.options)),
          means(operands.coefficients[2]),
          inverses(operands.coefficients[3]) {}

    /// Folding the mean into a shift would save this step, but lose digits where it is large.
    template <bool centred = true>
    BENCHRVV_INLINE auto distance(auto v, auto at, [[maybe_unused]] auto mean) const {
        const auto x = to_f32(v, at.input.read(v, src));
        if constexpr (centred) return sub(v, x, mean);
        return x;
    }

    /// For a step whose groups are the columns.
    template <bool centred = true>
    BENCHRVV_INLINE auto normalized(auto v, auto at) const {
        return mul(v, distance<centred>(v, at, at.member.read(v, means)),
                   at.member.read(v, inverses));
    }

    /// For a step whose groups are the rows.
    BENCHRVV_INLINE auto gradient(auto v, auto at) const {
        return mul(v, to_f32(v, at.output.read(v, diff_dst)), at.member.read(v, scales));
    }
};

template <class Element, bool centred>
struct Plain : RowTensors<Element> {
    static constexpr int lmul = 8;
    static constexpr std::size_t coefficients = 2;
    using Accumulators = std::tuple<>;
    using RowTensors<Element>::RowTensors;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto mean, auto inverse) const {
        const auto y = mul(v, this->template distance<centred>(v, at, mean), inverse);
        at.output.write(v, this->dst, from_f32<Element>(v, y));
    }
};

template <class Element, bool centred>
struct Weighted : RowTensors<Element> {
    static constexpr int lmul_across = 8;
    static constexpr std::size_t coefficients = 2;
    using Accumulators = std::tuple<>;
    using RowTensors<Element>::RowTensors;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto scale, auto shift) const {
        const auto normalized = this->template normalized<centred>(v, at);
        const auto y = centred ? mul_add(v, normalized, scale, shift) : mul(v, normalized, scale);
        at.output.write(v, this->dst, from_f32<Element>(v, y));
    }
};

template <class Element>
struct SumGradients : RowTensors<Element> {
    static constexpr std::size_t coefficients = 1;
    using Accumulators = std::tuple<Addition, Addition>;
    using RowTensors<Element>::RowTensors;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto mean, auto& first, auto& second) const {
        const auto gradient = this->gradient(v, at);
        reduction::add_product_to(v, second, gradient, this->distance(v, at, mean));
        reduction::add_to(v, first, gradient);
    }
};

template <class Element, bool given_statistics>
struct Propagate : RowTensors<Element> {
    static constexpr std::size_t coefficients = 4;
    using Accumulators = std::tuple<>;
    using RowTensors<Element>::RowTensors;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto mean, auto inverse, auto offset,
                                    auto tilt) const {
        auto gradient = this->gradient(v, at);
        if constexpr (!given_statistics) {
            gradient = mul_add(v, this->distance(v, at, mean), tilt, add(v, gradient, offset));
        }
        at.input.write(v, this->diff_src, from_f32<Element>(v, mul(v, gradient, inverse)));
    }
};

template <class Element>
struct SumWeightGradients : RowTensors<Element> {
    static constexpr std::size_t coefficients = 0;
    using Accumulators = std::tuple<Addition, Addition>;
    using RowTensors<Element>::RowTensors;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto& first, auto& second) const {
        const auto incoming = to_f32(v, at.output.read(v, this->diff_dst));
        reduction::add_product_to(v, second, incoming, this->normalized(v, at));
        reduction::add_to(v, first, incoming);
    }
};

template <template <class> class AnyStep>
reduction::Loops choose(DataType type) {
    return with_float_type(
        type, [](auto constant) { return contiguous_loops_of<AnyStep<Stored<constant>>>(); });
}

template <template <class, bool> class AnyStep>
reduction::Loops choose(DataType type, bool flag) {
    return with_float_type(type, [&](auto constant) {
        return flag ? contiguous_loops_of<AnyStep<Stored<constant>, true>>()
                    : contiguous_loops_of<AnyStep<Stored<constant>, false>>();
    });
}

}  // namespace

reduction::Loops plain_loops(DataType type, bool centred) {
    return choose<Plain>(type, centred);
}

reduction::Loops weighted_loops(DataType type, bool centred) {
    return choose<Weighted>(type, centred);
}

reduction::Loops gradient_sum_loops(DataType type) {
    return choose<SumGradients>(type);
}

reduction::Loops gradient_loops(DataType type, bool given_statistics) {
    return choose<Propagate>(type, given_statistics);
}

reduction::Loops weight_gradient_loops(DataType type) {
    return choose<SumWeightGradients>(type);
}

void finish_gradient_sums(std::int64_t rows, const float* inverses, float share, bool centred,
                          float* offsets, float* tilts) {
    for_each_strip<reduction::GroupLanes::lmul>(rows, [=](auto v, auto row) BENCHRVV_LAMBDA {
        const auto inverse = load_raw(v, inverses + row);
        const auto moment = mul(v, mul(v, load_raw(v, tilts + row), inverse), -share);
        store_raw(v, tilts + row, mul(v, moment, inverse));
        store_raw(v, offsets + row,
                  centred ? mul(v, load_raw(v, offsets + row), -share) : splat(v, 0.0F));
    });
}

}  // namespace benchrvv::rvv::lnorm
