#include "kernels/scalar/scalar.hpp"

#include <memory>

#include "kernels/padding.hpp"
#include "kernels/scalar/families.hpp"

namespace benchrvv::scalar {
namespace {

Padding padding_of(const Problem& problem) {
    Padding padding;
    for (const Argument argument : problem.arguments()) {
        if (problem.writes(argument)) padding.add(argument, problem.tensors[argument]);
    }
    return padding;
}

}  // namespace

Kernel prepare(const Problem& problem) {
    for (const DataType type : all_of<DataType>()) {
        if (!is_supported(type) && problem.uses(type)) {
            return unsupported("Data type not supported: " + std::string(name_of(type)));
        }
    }
    // In the order of Problem::operation.
    constexpr std::array families{"eltwise", "binary", "bnorm", "matrix"};
    const auto passes_for = [&](const auto& operation) { return passes_of(problem, operation); };
    return {std::string("scalar:") + families.at(problem.operation.index()),
            [passes = std::visit(passes_for, problem.operation), padding = padding_of(problem),
             pool = std::make_shared<ThreadPool>(problem.threads)](const Buffers& buffers) {
                passes(*pool, buffers);
                padding.clear(buffers);
            }};
}

}  // namespace benchrvv::scalar
