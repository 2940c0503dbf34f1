// Lets loops that know few types and layouts serve them all. A tensor that they cannot take is
// *staged*: they get a copy in scratch memory, which the element-wise pipeline fills before them or
// stores after them.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/reduction/slices.hpp"

namespace benchrvv::rvv {

/// The type and the layout in which the loops want an argument.
struct Wanted {
    Argument argument;
    Tensor tensor;
};

/// What becomes of the scale of src. Its zero point is always left to the loops.
enum class SourceScale : std::uint8_t { left_to_loops, multiplies_result };

/// Whether more than a conversion lies between the result and dst: dropout, post-ops or scales.
bool has_ending(const Problem& problem, SourceScale scale = SourceScale::left_to_loops);

/// The type itself if it is a float, or else f32.
DataType float_type_for(DataType type);

/// The same for the type of the main input and the main output; f32 if they differ.
DataType common_float_type(const Problem& problem);

/// A dense tensor without blocks, whose dimensions are in the order of `model`'s.
Tensor plain_like(const Tensor& model, DataType type);

/// The kernel that stages those of the `wanted` arguments that the problem has in another form,
/// around what `prepare` gives for the problem with the wanted forms. If dst is listed, this also
/// does its ending, for which it should be wanted as f32. The loops must be able to work in place.
Kernel staged_kernel(const Problem& problem, const std::vector<Wanted>& wanted,
                     const reduction::Prepare& prepare,
                     SourceScale scale = SourceScale::left_to_loops);

}  // namespace benchrvv::rvv
