// The algorithms of each family, and their parameters.
#pragma once

#include <cstdint>

#include <benchrvv/names.hpp>

namespace benchrvv {

// clang-format off
#define BENCHRVV_ELTWISE_ALGORITHMS(X)                                                       \
    X(relu) X(square) X(abs) X(sqrt) X(linear) X(clip) X(clip_v2) X(hardsigmoid) X(hardswish) \
    X(exp) X(log) X(tanh) X(logistic) X(elu) X(swish) X(gelu_tanh) X(gelu_erf) X(soft_relu)   \
    X(mish) X(pow) X(round)                                                                  \
    X(relu_dst) X(elu_dst) X(tanh_dst) X(logistic_dst) X(exp_dst) X(sqrt_dst) X(clip_v2_dst)

#define BENCHRVV_BINARY_ALGORITHMS(X) \
    X(add) X(sub) X(mul) X(div) X(min) X(max) X(ge) X(gt) X(le) X(lt) X(eq) X(ne) X(select)
// clang-format on

BENCHRVV_NAMED_ENUM(EltwiseAlgorithm, BENCHRVV_ELTWISE_ALGORITHMS);
BENCHRVV_NAMED_ENUM(BinaryAlgorithm, BENCHRVV_BINARY_ALGORITHMS);

/// Whether the derivative is taken from the forward result instead of the forward input.
constexpr bool uses_dst(EltwiseAlgorithm algorithm) {
    return name_of(algorithm).ends_with("_dst");
}

/// The algorithm with the same forward function and no `_dst` in its name.
constexpr EltwiseAlgorithm forward_form(EltwiseAlgorithm algorithm) {
    if (!uses_dst(algorithm)) return algorithm;
    std::string_view name = name_of(algorithm);
    name.remove_suffix(std::string_view("_dst").size());
    for (const auto candidate : all_of<EltwiseAlgorithm>()) {
        if (name_of(candidate) == name) return candidate;
    }
    return algorithm;
}

enum class Direction : std::uint8_t {
    training,               ///< FWD_D
    inference,              ///< FWD_I
    backward,               ///< BWD_D
    backward_with_weights,  ///< BWD_DW
};

constexpr bool is_forward(Direction direction) {
    return direction == Direction::training || direction == Direction::inference;
}

/// Forward: dst = f(src). Backward: diff_src = diff_dst * f'(src), or f'(dst) for a `_dst` form.
struct Eltwise {
    EltwiseAlgorithm algorithm = EltwiseAlgorithm::relu;
    float alpha = 0;
    float beta = 0;
    Direction direction = Direction::training;

    bool operator==(const Eltwise&) const = default;
};

/// dst = (src_scale * src) OP (src1_scale * src1). select takes src where cond is not zero.
struct Binary {
    BinaryAlgorithm algorithm = BinaryAlgorithm::add;
    float src_scale = 1;
    float src1_scale = 1;

    bool operator==(const Binary&) const = default;
};

/// Batch normalization over every dimension but the second.
struct Bnorm {
    Direction direction = Direction::training;
    float epsilon = 1.0F / 16;
    bool given_statistics = false;  ///< G: mean and var are inputs
    bool scale = false;             ///< C
    bool shift = false;             ///< H
    bool relu = false;              ///< R
    bool add_relu = false;          ///< A: add src1, then ReLU

    bool operator==(const Bnorm&) const = default;
};

}  // namespace benchrvv
