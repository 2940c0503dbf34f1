// The steps for a src of integers, which stay integers.
#include "kernels/rvv/reduction_family/operations.hpp"
#include "kernels/rvv/reduction_family/source.hpp"

namespace benchrvv::rvv::reduction_family {
namespace {

using namespace reduction;

struct ShortAddition : Addition {
    using Partial = std::int32_t;
    using Total = std::int32_t;
    static constexpr Partial identity = 0;

    BENCHRVV_INLINE static auto combine_lanes(auto v, vint32m1_t a) {
        return __riscv_vredsum(a, __riscv_vmv_s_x_i32m1(0, v.vl), v.vl);
    }
};

template <class Element, class Accumulator>
struct Combining : Source<Element, 32 / sizeof(typename Accumulator::Partial)> {
    using Accumulators = std::tuple<Accumulator>;
    using Source<Element, 32 / sizeof(typename Accumulator::Partial)>::Source;

    BENCHRVV_INLINE void operator()(auto v, auto at, auto& partial) const {
        accumulate<Accumulator>(v, partial, extended(v, this->read(v, at)));
    }

    BENCHRVV_INLINE static auto extended([[maybe_unused]] auto v, auto stored) {
        if constexpr (std::is_same_v<Element, std::int8_t>) {
            return __riscv_vsext_vf4(stored, v.vl);
        } else if constexpr (std::is_same_v<Element, std::uint8_t>) {
            return as<std::int32_t>(__riscv_vzext_vf4(stored, v.vl));
        } else if constexpr (std::is_same_v<Accumulator, ExactAddition>) {
            return __riscv_vwcvt_x(stored, v.vl);
        } else {
            return stored;
        }
    }
};

template <class Element, class Sum>
Method method_for(Statistic statistic, Outcome of_sum) {
    switch (statistic) {
        case Statistic::sum:
            return {loops_of<Combining<Element, Sum>>(), of_sum};
        case Statistic::maximum:
            return {loops_of<Combining<Element, Maximum<std::int32_t>>>(), Outcome::s32};
        case Statistic::minimum:
            return {loops_of<Combining<Element, Minimum<std::int32_t>>>(), Outcome::s32};
        default:
            return {};
    }
}

}  // namespace

Method integer_method(Statistic statistic, DataType type) {
    if (type == DataType::s8)
        return method_for<std::int8_t, ShortAddition>(statistic, Outcome::s32);
    if (type == DataType::u8)
        return method_for<std::uint8_t, ShortAddition>(statistic, Outcome::s32);
    return method_for<std::int32_t, ExactAddition>(statistic, Outcome::s64);
}

void narrow_sums(const std::int64_t* sums, DataType type, void* results, std::int64_t count) {
    for_each_strip<2>(count, [=](auto v, std::int64_t at) BENCHRVV_LAMBDA {
        const auto wide = load_raw(v, sums + at);
        if (type == DataType::s32) {
            store_raw(v, static_cast<std::int32_t*>(results) + at, narrow_saturating(v, wide));
        } else {
            store_raw(v, static_cast<float*>(results) + at, __riscv_vfncvt_f(wide, v.vl));
        }
    });
}

}  // namespace benchrvv::rvv::reduction_family
