#include <benchrvv/kernel.hpp>

#include "kernels/recipes/builder.hpp"
#include "kernels/rvv/bnorm/bnorm.hpp"

namespace benchrvv::rvv {
namespace {

/// Fills the kernel's private tensor with one byte for each element, in logical order.
pipeline::Pipeline dropout_pipeline(const Problem& problem) {
    pipeline::Pipeline decisions;
    decisions.apply(dropout_decisions(problem.dropout), {}, DataType::s32);
    const Tensor words = make_tensor(DataType::s32, {(problem.elements() + 3) / 4});
    decisions.write(decisions.add(pipeline::private_slot, words));
    return decisions;
}

Kernel prepare(const Problem& problem, const Bnorm& /*bnorm*/) {
    return prepare_bnorm(problem);
}

Kernel prepare(const Problem& problem, const auto& operation) {
    const pipeline::Machine target = machine();
    Builder builder(problem, target);
    build(builder, operation);
    builder.write(builder.output);

    std::string description = builder.steps.size() == 1 ? "rvv:fused" : "rvv:staged";
    std::vector<pipeline::Pipeline> pipelines;
    if (problem.dropout.probability > 0) pipelines.push_back(dropout_pipeline(problem));
    pipelines.push_back(std::move(builder));
    return assemble(std::move(description), std::move(pipelines), problem.threads, target);
}

}  // namespace

Kernel prepare(const Problem& problem) {
    for (const Argument argument : problem.arguments()) {
        const DataType type = problem.tensors[argument].type;
        if (!is_supported(type)) {
            return unsupported("Data type not supported: " + std::string(name_of(type)));
        }
    }
    return std::visit([&](const auto& operation) { return prepare(problem, operation); },
                      problem.operation);
}

}  // namespace benchrvv::rvv
