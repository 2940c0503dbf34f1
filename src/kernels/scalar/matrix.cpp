#include "kernels/scalar/families.hpp"
#include "kernels/scalar/formulas.hpp"
#include "kernels/scalar/loops.hpp"

namespace benchrvv::scalar {
namespace {

template <class Function>
Loop of_one(Function function) {
    return mapping<float, float, float>(function);
}

template <class Function>
Loop of_two(Function function) {
    return mapping<float, float, float, float>(function);
}

template <EltwiseAlgorithm algorithm>
Loop derivative() {
    return of_one([](float x) { return slope<algorithm>(x, 0, 0); });
}

Loop times_derivative(EltwiseAlgorithm algorithm) {
    return eltwise_loop({.algorithm = algorithm, .direction = Direction::backward});
}

/// Its inputs are those that the operation has of the old output, src and src1. Empty for a copy.
Loop loop_of(const Matrix& matrix) {
    using enum MatrixOperation;
    switch (matrix.operation) {
        case zero:
        case zero_ld:
            return mapping<float, float>([] { return 0.0F; });
        case add:
        case add_ld:
        case add_colvector_ld:
            return binary_loop(BinaryAlgorithm::add);
        case sub_ld:
            return binary_loop(BinaryAlgorithm::sub);
        case eltwise_mult:
        case eltwise_mult_ld:
        case inplace_eltwise_mult_ld:
            return binary_loop(BinaryAlgorithm::mul);
        case eltwise_fma_ld:
            return mapping<float, float, float, float, float>(
                [](float old, float left, float right) { return std::fma(left, right, old); });
        case bcst_colvector_const_ld:
        case bcst_cvt_bf16_fp32_colvector_const_ld:
            return of_one([bias = matrix.bias](float x) { return x + bias; });
        case sigmoid:
        case sigmoid_ld:
            return eltwise_loop({EltwiseAlgorithm::logistic});
        case tanh:
        case tanh_ld:
            return eltwise_loop({EltwiseAlgorithm::tanh});
        case relu:
        case relu_ld:
            return eltwise_loop({EltwiseAlgorithm::relu});
        case sigmoid_inverse:
        case sigmoid_inverse_ld:
            return derivative<EltwiseAlgorithm::logistic>();
        case tanh_inverse:
        case tanh_inverse_ld:
            return derivative<EltwiseAlgorithm::tanh>();
        case relu_inverse:
            return of_one([](float x) { return x > 0 ? 1.0F : 0.0F; });
        case relu_inverse_ld:
            return of_one([](float x) { return x < 0 ? 0.0F : 1.0F; });
        case sigmoid_inverse_inplace_eltwise_mult_ld:
            return times_derivative(EltwiseAlgorithm::logistic);
        case tanh_inverse_inplace_eltwise_mult_ld:
            return times_derivative(EltwiseAlgorithm::tanh);
        case relu_inverse_inplace_eltwise_mult_ld:
            return of_two([](float old, float x) { return x < 0 ? 0 * old : old; });
        case complement:
        case complement_ld:
            return of_one([](float x) { return 1 - x; });
        case complement_square:
        case complement_square_ld:
            return of_one([](float x) { return std::fma(-x, x, 1.0F); });
        case inverse:
            return of_one([](float x) { return -x; });
        case rne_mask_fp32_bfp16_ld:
            return of_one([](float x) { return static_cast<float>(BrainFloat(x)); });
        case copy:
        case copy_ld:
        case transpose:
        case tiled_broadcast:
        case bcst_colvector_ld:
        case bcst_cvt_bf16_fp32_colvector_ld:
        case rne_cvt_fp32_bfp16_ld:
        case cvt_bf16_fp32_ld:
            break;
    }
    return {};
}

}  // namespace

Passes passes_of(const Problem& problem, const Matrix& matrix) {
    using enum Argument;
    Builder builder(problem, dst);
    std::vector<Slot> slots{value_tile};
    for (const Argument input : {dst, src, src1}) {
        if (problem.reads(input)) slots.push_back(builder.load(input));
    }
    const Loop loop = loop_of(matrix);
    builder.store(loop ? builder.add(loop, slots) : slots.back(), dst);
    return single_pass(builder);
}

}  // namespace benchrvv::scalar
