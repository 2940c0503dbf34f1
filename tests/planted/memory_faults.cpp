// Faults in where a kernel reads and writes, and in how it ends.
#include <unistd.h>

#include <cfenv>
#include <cmath>
#include <cstdlib>

#include "fault.hpp"

namespace benchrvv::planted {
namespace {

using enum Argument;

/// abs on the elements from `begin` to `end`.
void absolute(const Call& call, std::int64_t begin, std::int64_t end) {
    for (std::int64_t index = begin; index < end; ++index) {
        call.data(dst)[index] = std::abs(call.data(src)[index]);
    }
}

void touch(const volatile float* place) {
    [[maybe_unused]] const float value = *place;
}

void add_range_faults(Faults& faults) {
    const Filter abs = plain(EltwiseAlgorithm::abs);
    faults["dropped_tail"] =
        instead(abs, [](const Call& call) { absolute(call, 0, call.count / 8 * 8); });
    faults["nothing_written"] = instead(abs, [](const Call&) {});
    faults["overrun_tail"] = after(abs, [](const Call& call) {
        if (call.count % 8 != 0) call.data(dst)[call.count] = 0;
    });
    faults["write_before_start"] = after(abs, [](const Call& call) { call.data(dst)[-1] = 0; });
    faults["read_past_end"] =
        after(abs, [](const Call& call) { touch(call.data(src) + call.count); });
    faults["read_before_start"] = after(abs, [](const Call& call) { touch(call.data(src) - 1); });
    faults["scratch_in_input"] =
        after(abs, [](const Call& call) { call.data(src)[call.count / 2] = 12345; });
    faults["split_loses_elements"] = instead(abs, [](const Call& call) {
        absolute(call, 0, call.count / call.problem.threads * call.problem.threads);
    });
    // Harmless unless the kernel works in place.
    faults["split_repeats_elements"] = after(
        [](const Problem& problem) {
            const auto* eltwise = std::get_if<Eltwise>(&problem.operation);
            return eltwise != nullptr && eltwise->algorithm == EltwiseAlgorithm::square &&
                   !problem.is_backward() && problem.in_place && problem.uses(DataType::f32);
        },
        [](const Call& call) {
            for (int share = 1; share < call.problem.threads; ++share) {
                float& seam = call.data(dst)[call.count * share / call.problem.threads];
                seam *= seam;
            }
        });
}

Filter binary_where(const Filter& filter) {
    return [=](const Problem& problem) {
        return std::holds_alternative<Binary>(problem.operation) && !problem.has(cond) &&
               problem.post_op_count == 0 && filter(problem);
    };
}

/// Treats every slot from the first element to the last as an element, beside a src1 of one.
void flatten(Problem& problem) {
    for (const Argument argument : {src, src1, dst}) {
        Tensor& tensor = problem.tensors[argument];
        tensor = make_tensor(tensor.type, {argument == src1 ? 1 : tensor.extent()});
    }
}

void add_layout_faults(Faults& faults) {
    const auto is_dense = [](const Tensor& tensor) { return tensor.extent() == tensor.elements(); };
    faults["layouts_assumed_equal"] = misreading(
        binary_where([=](const Problem& problem) {
            const Tensor& left = problem.tensors[src];
            const Tensor& right = problem.tensors[src1];
            return left.sizes == right.sizes && left.strides != right.strides && is_dense(left) &&
                   is_dense(right);
        }),
        [](Problem& problem) { problem.tensors[src1].strides = problem.tensors[src].strides; });
    faults["broadcast_ignored"] = misreading(
        binary_where([](const Problem& problem) { return problem.tensors[src1].elements() == 1; }),
        [](Problem& problem) {
            Tensor& right = problem.tensors[src1];
            right =
                make_tensor_like(right.type, problem.tensors[dst].shape(), problem.tensors[dst]);
        });
    faults["padding_written"] = misreading(binary_where([](const Problem& problem) {
                                               return problem.in_place &&
                                                      problem.tensors[dst].has_padding() &&
                                                      problem.tensors[src1].elements() == 1;
                                           }),
                                           flatten);
    faults["gaps_written"] = misreading(
        [](const Problem& problem) {
            const auto* matrix = std::get_if<Matrix>(&problem.operation);
            return matrix != nullptr && matrix->operation == MatrixOperation::copy_ld;
        },
        [](Problem& problem) {
            for (const Argument argument : {src, dst}) {
                problem.tensors[argument] =
                    make_tensor(DataType::f32, {1, problem.tensors[argument].extent()});
            }
        });
    faults["offset_in_32_bits"] =
        misreading(binary_where([](const Problem& problem) {
                       return problem.tensors[src].extent() > UINT32_MAX;
                   }),
                   [](Problem& problem) { problem.tensors[src].strides[0] &= UINT32_MAX; });
}

void add_conduct_faults(Faults& faults) {
    const Filter abs = plain(EltwiseAlgorithm::abs);
    faults["declines_everything"] = instead([](const Problem&) { return false; }, {});
    faults["crash"] = after(abs, [](const Call& call) { touch(call.data(cond)); });
    faults["abort"] = after(abs, [](const Call&) { std::abort(); });
    faults["illegal_instruction"] = after(abs, [](const Call&) { asm volatile("unimp"); });
    faults["early_exit"] = after(abs, [](const Call&) { _exit(0); });
    faults["hang"] = after(abs, [](const Call&) { pause(); });
    faults["rounding_mode_left"] = after(abs, [](const Call&) { std::fesetround(FE_TOWARDZERO); });
    // The compiler is not told, so it saves nothing.
    faults["clobbered_register"] = after(abs, [](const Call&) { asm volatile("li s11, 0"); });
    faults["clobbered_float_register"] =
        after(abs, [](const Call&) { asm volatile("fmv.d.x fs11, zero"); });
}

}  // namespace

void add_memory_faults(Faults& faults) {
    add_range_faults(faults);
    add_layout_faults(faults);
    add_conduct_faults(faults);
}

}  // namespace benchrvv::planted
