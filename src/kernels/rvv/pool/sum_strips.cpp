#include "kernels/rvv/pool/folds.hpp"
#include "kernels/rvv/pool/sweeps.hpp"

namespace benchrvv::rvv::pool {
namespace {

/// Floats add up in f32, and bytes in 16 bits.
template <class Element>
class Average {
public:
    using Source = Element;
    using Result = float;

    BENCHRVV_INLINE explicit Average(const Sweep& sweep)
        : reciprocal_(sweep.reciprocal),
          divisor_(static_cast<float>(sweep.divisor)),
          keeps_ties_(sweep.keeps_ties) {}

    BENCHRVV_INLINE static auto start(const Sweep& /*sweep*/) {
        if constexpr (sizeof(Element) > 1) {
            return 0.0F;
        } else {
            return std::conditional_t<std::is_signed_v<Element>, std::int16_t, std::uint16_t>{0};
        }
    }

    BENCHRVV_INLINE static auto first([[maybe_unused]] auto v, auto x) {
        if constexpr (std::is_same_v<Element, std::int8_t>) {
            return __riscv_vwcvt_x(x, v.vl);
        } else if constexpr (std::is_same_v<Element, std::uint8_t>) {
            return __riscv_vwcvtu_x(x, v.vl);
        } else {
            return to_f32(v, x);
        }
    }

    BENCHRVV_INLINE static auto pair(auto v, auto a, auto b) {
        if constexpr (std::is_same_v<Element, std::int8_t>) {
            return __riscv_vwadd_vv(a, b, v.vl);
        } else if constexpr (std::is_same_v<Element, std::uint8_t>) {
            return __riscv_vwaddu_vv(a, b, v.vl);
        } else if constexpr (std::is_same_v<Element, _Float16>) {
            return __riscv_vfwadd_vv(a, b, v.vl);
        } else {
            return add(v, a, b);
        }
    }

    BENCHRVV_INLINE static auto join(auto v, auto partial, auto x) {
        if constexpr (std::is_same_v<Element, std::int8_t>) {
            return __riscv_vwadd_wv(partial, x, v.vl);
        } else if constexpr (std::is_same_v<Element, std::uint8_t>) {
            return __riscv_vwaddu_wv(partial, x, v.vl);
        } else if constexpr (std::is_same_v<Element, _Float16>) {
            // A widening multiply-add by 1 costs half as much as the widening addition.
            return __riscv_vfwmacc(partial, _Float16{1}, x, v.vl);
        } else {
            return add(v, partial, x);
        }
    }

    BENCHRVV_INLINE static auto merge(auto v, auto a, auto b) { return add(v, a, b); }

    BENCHRVV_INLINE auto finish(auto v, auto partial) const {
        if constexpr (sizeof(Element) == 1) {
            return divided(v, __riscv_vfwcvt_f(partial, v.vl));
        } else {
            return divided(v, partial);
        }
    }

private:
    BENCHRVV_INLINE auto divided(auto v, auto sum) const {
        const auto quotient = mul(v, sum, reciprocal_);
        if (std::is_same_v<Element, _Float16> || !keeps_ties_) return quotient;
        return mul_add(v, negated_mul_add(v, quotient, divisor_, sum), reciprocal_, quotient);
    }

    float reciprocal_;
    float divisor_;
    bool keeps_ties_;
};

template <class From, class To>
class LongAverage {
public:
    using Source = From;
    using Result = To;

    BENCHRVV_INLINE explicit LongAverage(const Sweep& sweep)
        : divisor_(sweep.divisor), reciprocal_(1 / sweep.divisor) {}

    BENCHRVV_INLINE static double start(const Sweep& /*sweep*/) { return 0; }

    BENCHRVV_INLINE static auto join(auto v, auto partial, auto x) {
        if constexpr (std::is_same_v<From, float>) {
            return __riscv_vfwmacc(partial, 1.0F, x, v.vl);
        } else {
            return add(v, partial, __riscv_vfwcvt_f(x, v.vl));
        }
    }

    BENCHRVV_INLINE auto finish(auto v, auto sum) const {
        if constexpr (std::is_same_v<To, float>) {
            return __riscv_vfncvt_f(mul(v, sum, reciprocal_), v.vl);
        } else {
            return __riscv_vfncvt_x(div(v, sum, divisor_), v.vl);
        }
    }

private:
    double divisor_;
    double reciprocal_;
};

template <class Mark, int lmul>
void route(const Sweep& sweep, const Origins& origins) {
    const auto* const sources = static_cast<const float*>(origins.from);
    const auto* const marks = static_cast<const Mark*>(origins.marks);
    auto* const results = static_cast<float*>(origins.to);
    const AnyTaps taps(sweep);
    const auto v = lanes_of<lmul>(sweep);
    for_each_result(v, sweep, [&](std::int64_t from, std::int64_t to) BENCHRVV_LAMBDA {
        auto sum = Lanes<lmul>::template Of<float>::splat(0, v.vl);
        taps.for_each(from, [&](std::int64_t offset, std::int64_t number) BENCHRVV_LAMBDA {
            const auto won = equal(v, taps.load(v, marks + offset), static_cast<Mark>(number));
            sum = add_where(v, won, sum, taps.load(v, sources + offset));
        });
        taps.store(v, results + to, sum);
    });
}

template <class Mark, int... lmuls>
constexpr std::array routes{Variant{route<Mark, lmuls>, lmuls, {}}...};

}  // namespace

Fold average(DataType type) {
    using enum DataType;
    switch (type) {
        case f16:
            return {all_variants<Average<_Float16>, 1>, type, f32, 2};
        case s8:
            return {all_variants<Average<std::int8_t>, 1>, type, f32, 1};
        case u8:
            return {all_variants<Average<std::uint8_t>, 1>, type, f32, 1};
        default:
            return {all_variants<Average<float>, 1>, type, f32, 1};
    }
}

Fold long_average(DataType from, DataType to) {
    if (from == DataType::f32)
        return {counted_variants<LongAverage<float, float>, 1, 4>, from, to, 2};
    if (to == DataType::f32) {
        return {counted_variants<LongAverage<std::int32_t, float>, 1, 4>, from, to, 6};
    }
    return {counted_variants<LongAverage<std::int32_t, std::int32_t>, 1, 4>, from, to, 6};
}

Fold marked_sum(DataType marks) {
    using enum DataType;
    if (marks == u8) return {routes<std::uint8_t, 1, 2, 4, 8>, f32, f32, 3};
    return {routes<std::int32_t, 1, 4>, f32, f32, 4};
}

}  // namespace benchrvv::rvv::pool
