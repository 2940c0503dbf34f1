#include "backend/call/forms/shared.hpp"

namespace benchrvv::call {

Form form_of(const Problem& problem, const Matrix& matrix) {
    const Tensor& output = problem.tensors[Argument::dst];
    const bool transposes = matrix.operation == MatrixOperation::transpose;
    const bool repeats_column =
        problem.has(Argument::src) && problem.tensors[Argument::src].sizes != output.sizes;
    const auto length = static_cast<double>(output.sizes[1]);
    const double distance = output.has_gaps() ? static_cast<double>(output.strides[0]) : length;
    return {.arrangement = transposes || repeats_column || output.has_gaps()
                               ? Arrangement::prescribed
                               : Arrangement::elementwise,
            .numbers = {{"ld", distance, length, Number::Type::size}, {"bias", matrix.bias, 0}},
            .broadcasts = broadcasts_of_src1};
}

}  // namespace benchrvv::call
