#include "backend/call/plan.hpp"

#include <array>
#include <charconv>

namespace benchrvv::call {
namespace {

std::string crossed(const Coordinates& values, int rank) {
    std::string text;
    for (const std::int64_t value : std::span(values).first(rank))
        text.append(text.empty() ? "" : "x").append(std::to_string(value));
    return text;
}

std::string line_for(const Problem& problem, const Pointer& pointer) {
    const bool is_shared = problem.in_place && (pointer.argument == problem.main_input() ||
                                                pointer.argument == problem.main_output());
    const Argument argument = is_shared ? problem.main_input() : pointer.argument;
    const Tensor& tensor = problem.tensors[argument];
    const char* const use = !is_shared && !problem.writes(argument) ? "read"
                            : problem.reads(argument)               ? "read and written"
                                                                    : "written";
    return pointer.name + ": " + argument_name(argument) + ", " + use + ", " +
           std::to_string(tensor.extent()) + " " + std::string(name_of(tensor.type)) + ", sizes " +
           crossed(tensor.sizes, tensor.rank) + ", strides " +
           crossed(tensor.strides, tensor.rank) + (tensor.block_count > 0 ? ", in blocks" : "");
}

std::string line_for(const Number& number) {
    const std::string name(number.name);
    if (number.type != Number::Type::real) {
        return name + (number.type == Number::Type::size ? ": size_t " : ": int32_t ") +
               std::to_string(static_cast<std::int64_t>(number.value));
    }
    std::array<char, 32> digits{};
    std::to_chars(digits.begin(), digits.end(), static_cast<float>(number.value));
    return name + ": float " + digits.data();
}

}  // namespace

std::string plan_of(const Problem& problem, const Variables& variables) {
    std::string plan;
    for (const Pointer& pointer : variables.pointers) plan += line_for(problem, pointer) + '\n';
    for (const Number& number : variables.numbers) plan += line_for(number) + '\n';
    return plan;
}

}  // namespace benchrvv::call
