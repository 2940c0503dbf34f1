#include "kernels/rvv/gnorm/loops.hpp"

#include "kernels/rvv/normalization/deviation.hpp"
#include "kernels/rvv/reduction/loops.hpp"

namespace benchrvv::rvv::gnorm {
namespace {

using Strip = normalization::GroupLanes;

template <class Input, class Output, bool centres>
struct Affine {
    static constexpr std::size_t coefficients = centres ? 3 : 2;
    using Accumulators = std::tuple<>;
    static constexpr int lmul = 8;
    static constexpr int lmul_across = centres ? 4 : lmul;

    const Input* src;
    Output* dst;

    explicit Affine(const reduction::Operands& operands)
        : src(operands.tensor<Input>(Argument::src)), dst(operands.tensor<Output>(Argument::dst)) {}

    BENCHRVV_INLINE void operator()(auto v, auto at, auto gain, auto offset, auto... mean) const {
        auto x = to_f32(v, at.input.read(v, src));
        if constexpr (centres) x = sub(v, x, mean...);
        at.output.write(v, dst, from_f32<Output>(v, mul_add(v, x, gain, offset)));
    }
};

template <class Input, class Output>
reduction::Loops loops_between(bool centres) {
    return centres ? reduction::contiguous_loops_of<Affine<Input, Output, true>>()
                   : reduction::contiguous_loops_of<Affine<Input, Output, false>>();
}

}  // namespace

reduction::Loops affine_loops(DataType input, DataType output, bool centres) {
    return reduction::with_float_type(input, [&](auto constant) {
        using Input = Stored<constant>;
        return output == input ? loops_between<Input, Input>(centres)
                               : loops_between<Input, float>(centres);
    });
}

void spread(std::int64_t cells, const std::uint32_t* group_offsets,
            std::array<const float*, 2> of_groups, std::array<float*, 2> of_cells) {
    for_each_strip<Strip::lmul>(cells, [=](Strip v, std::int64_t cell) BENCHRVV_LAMBDA {
        const auto offsets = load_raw(v, group_offsets + cell);
        store_raw(v, of_cells[0] + cell, __riscv_vluxei32(of_groups[0], offsets, v.vl));
        store_raw(v, of_cells[1] + cell, __riscv_vluxei32(of_groups[1], offsets, v.vl));
    });
}

void fold_means(std::int64_t cells, const float* means, const float* gains, const float* offsets,
                float* folded) {
    for_each_strip<Strip::lmul>(cells, [=](Strip v, std::int64_t cell) BENCHRVV_LAMBDA {
        store_raw(v, folded + cell,
                  negated_mul_add(v, load_raw(v, means + cell), load_raw(v, gains + cell),
                                  load_raw(v, offsets + cell)));
    });
}

}  // namespace benchrvv::rvv::gnorm
