#include "kernels/scalar/scalar.hpp"

#include <memory>

#include "kernels/scalar/families.hpp"

namespace benchrvv::scalar {
namespace {

struct Padding {
    Argument argument;
    DataType type;
    Nest nest;
};

std::vector<Padding> padding_of(const Problem& problem) {
    std::vector<Padding> padding;
    for (const Argument argument : problem.arguments()) {
        if (!problem.writes(argument)) continue;
        const Tensor& tensor = problem.tensors[argument];
        for (Nest& nest : plan_padding(tensor)) {
            padding.push_back({argument, tensor.type, std::move(nest)});
        }
    }
    return padding;
}

void clear(const Padding& padding, const Buffers& buffers) {
    const Axis& run = padding.nest.axes.front();
    with_element(padding.type, [&]<class Element>(std::type_identity<Element>) {
        for_each_run(padding.nest, [&](auto offsets) {
            Element* first = static_cast<Element*>(buffers[padding.argument]) + offsets[0];
            for (std::int64_t index = 0; index < run.size; ++index) {
                first[index * run.strides[0]] = narrow<Element>(0.0F);
            }
        });
    });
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
                for (const Padding& part : padding) clear(part, buffers);
            }};
}

}  // namespace benchrvv::scalar
