#include "backend/call/form.hpp"

namespace benchrvv::call {

Form form_of(const Problem& problem, const Softmax& softmax) {
    // The user may have typed no post-op at all.
    constexpr std::string_view has_steps =
        "a call cannot express post-ops, or a scale of the result; to scale the input, add "
        "dequantize=true";
    return {.arrangement = Arrangement::rows,
            .axis = softmax.axis,
            .numbers = {scale("src_scale", softmax.src_scale),
                        scale("dst_scale", softmax.dst_scale),
                        // Subtracting the maximum cancels it, so a kernel need not know it.
                        {"src_zero_point", static_cast<double>(softmax.src_zero_point),
                         softmax.src_zero_point, Number::Type::integer},
                        zero_point("dst_zero_point", softmax.dst_zero_point)},
            .obstacle = problem.post_op_count > 0 ? has_steps : ""};
}

}  // namespace benchrvv::call
