#include "kernels/pipeline/flat.hpp"

#include <algorithm>

#include "kernels/pipeline/cover.hpp"
#include "kernels/same_layout.hpp"

namespace benchrvv::pipeline {

std::vector<Call> flat_calls(const Pipeline& pipeline, const Machine& machine) {
    const Tensor& lead = pipeline.tensors.front();
    const std::int64_t elements = lead.elements();
    const ElementwiseStep& step = pipeline.steps.front();
    if (pipeline.steps.size() != 1 || elements == 0 || lead.extent() != elements) return {};

    std::array<View, max_streams> views;
    Operands operands{.count = step.inputs.size() + 1};
    for (std::size_t stream = 0; stream < operands.count; ++stream) {
        const std::size_t index =
            (stream == 0 ? step.output : step.inputs[stream - 1].tensor).value_or(0);
        const Tensor& tensor = pipeline.tensors[index];
        const std::size_t slot = pipeline.slots[index];
        const bool has_lead_shape =
            std::equal(lead.sizes.begin(), lead.sizes.begin() + lead.rank, tensor.sizes.begin());
        const bool is_dense = has_lead_shape && same_layout(tensor, lead);
        if (slot >= max_arguments || (!is_dense && tensor.elements() != 1)) return {};
        views[stream] = {slot, 0, size_of(tensor.type), {is_dense ? 1 : 0}};
        operands.list[stream] = &views[stream];
    }
    const Cover cover(machine, step.operation, Tile{{elements}}, operands);
    std::vector<Call> calls;
    if (cover.is_flat()) cover.append_calls(calls);
    return calls;
}

}  // namespace benchrvv::pipeline
