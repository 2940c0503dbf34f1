// A backend with one RVV kernel: forward hardswish on dense f32 tensors.
#include <riscv_vector.h>

#include <benchrvv/backend.hpp>

using namespace benchrvv;

static void hardswish(const float* src, float* dst, std::size_t count, float alpha, float beta) {
    for (std::size_t done = 0, vl = 0; done < count; done += vl) {
        vl = __riscv_vsetvl_e32m8(count - done);
        const vfloat32m8_t x = __riscv_vle32_v_f32m8(src + done, vl);
        vfloat32m8_t gate = __riscv_vfadd(__riscv_vfmul(x, alpha, vl), beta, vl);
        gate = __riscv_vfmin(__riscv_vfmax(gate, 0.0F, vl), 1.0F, vl);
        __riscv_vse32(dst + done, __riscv_vfmul(x, gate, vl), vl);
    }
}

static Kernel prepare(const Problem& problem) {
    const auto* eltwise = std::get_if<Eltwise>(&problem.operation);
    if (!eltwise || eltwise->algorithm != EltwiseAlgorithm::hardswish || problem.is_backward()) {
        return unsupported("only forward hardswish");
    }
    const Tensor& data = problem.tensors[Argument::src];
    if (data.type != DataType::f32 || data.has_padding() || data.has_gaps() ||
        problem.post_op_count != 0 || problem.dropout.probability != 0) {
        return unsupported("only dense f32, without attributes");
    }
    return {
        "example:hardswish", [step = *eltwise, count = data.elements()](const Buffers& buffers) {
            hardswish(static_cast<const float*>(buffers[Argument::src]),
                      static_cast<float*>(buffers[Argument::dst]), count, step.alpha, step.beta);
        }};
}

int main() {
    return serve(prepare);
}
