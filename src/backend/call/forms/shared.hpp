// The parts that the forms of several families have in common.
#pragma once

#include <array>

#include "backend/call/form.hpp"

namespace benchrvv::call {

inline constexpr std::array<Broadcast, 3> broadcasts_of_src1{
    {{"src1_scalar", Argument::src1, false, false, "one value"},
     {"src1_row", Argument::src1, false, true, "one row"},
     {"src1_column", Argument::src1, true, false, "a value for each row"}}};

inline std::vector<Number> numbers_of(const Normalization& norm) {
    return {{"eps", norm.epsilon},
            scale("src_scale", norm.src_scale),
            scale("dst_scale", norm.dst_scale),
            zero_point("dst_zero_point", norm.dst_zero_point)};
}

/// The sizes for data with a single channel. The shape of a tensor with one value does not say
/// which dimension the channels are, so any dimension of size 1 serves. Nothing if the data has
/// none.
std::optional<Sizes> sizes_of_one_channel(const Tensor& data);

}  // namespace benchrvv::call
