// The steps for a src of floats.
#include "kernels/rvv/reduction_family/abreast.hpp"
#include "kernels/rvv/reduction_family/operations.hpp"
#include "kernels/rvv/reduction_family/source.hpp"

namespace benchrvv::rvv::reduction_family {
namespace {

using namespace reduction;

template <class Element, Statistic statistic>
struct Adding : Source<Element> {
    using Accumulators = std::tuple<Addition>;
    using Source<Element>::Source;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto& sum) const {
        take(v, sum, to_f32(v, this->read(v, at)));
    }

    BENCHRVV_INLINE static void take(auto v, auto& sum, auto x) {
        if constexpr (statistic == Statistic::squares) {
            add_product_to(v, sum, x, x);
        } else if constexpr (statistic == Statistic::sizes) {
            add_to(v, sum, abs(v, x));
        } else {
            add_to(v, sum, x);
        }
    }
};

struct Multiplying : Source<float> {
    using Accumulators = std::tuple<Multiplication>;
    using Source::Source;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto& product) const {
        accumulate<Multiplication>(v, product, read(v, at));
    }
};

/// The instructions pass over NaN. A sum of squares is NaN only if an element is.
template <class Element, class Extreme>
struct Comparing : Source<Element> {
    using Accumulators = std::tuple<Extreme, Addition>;
    using Source<Element>::Source;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto& extreme, auto& squares) const {
        const auto x = to_f32(v, this->read(v, at));
        take(v, extreme, x);
        add_product_to(v, squares, x, x);
    }

    BENCHRVV_INLINE static void take(auto v, auto& extreme, auto x) {
        accumulate<Extreme>(v, extreme, x);
    }
};

template <class Element>
Method half_method(Statistic statistic) {
    using enum Statistic;
    if (statistic == sum) return {loops_of<Adding<Element, sum>>()};
    if (statistic == squares) return {loops_of<Adding<Element, squares>>()};
    if (statistic != maximum) return {};
    return {loops_of<Comparing<Element, Maximum<float>>>(), Outcome::f32_and_nans};
}

}  // namespace

Method float_method(Statistic statistic, DataType type) {
    if (type == DataType::f16) return half_method<Stored<DataType::f16>>(statistic);
    if (type == DataType::bf16) return half_method<Stored<DataType::bf16>>(statistic);
    switch (statistic) {
        using enum Statistic;
        case sum:
            return {loops_with_rows_abreast<Adding<float, sum>>()};
        case sizes:
            return {loops_with_rows_abreast<Adding<float, sizes>>()};
        case squares:
            return {loops_with_rows_abreast<Adding<float, squares>>()};
        case product:
            return {loops_of<Multiplying>()};
        case maximum:
            return {loops_with_rows_abreast<Comparing<float, Maximum<float>>>(),
                    Outcome::f32_and_nans};
        case minimum:
            return {loops_with_rows_abreast<Comparing<float, Minimum<float>>>(),
                    Outcome::f32_and_nans};
    }
    return {};
}

void restore_nans(float* results, const float* nans, std::int64_t count) {
    for_each_strip<4>(count, [=](auto v, std::int64_t at) BENCHRVV_LAMBDA {
        const auto marks = load_raw(v, nans + at);
        store_raw(v, results + at,
                  select(v, equal(v, marks, marks), load_raw(v, results + at), marks));
    });
}

}  // namespace benchrvv::rvv::reduction_family
