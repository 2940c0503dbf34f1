#include "backend/call/variables.hpp"

#include <algorithm>

#include "kernels/same_layout.hpp"

namespace benchrvv::call {
namespace {

/// The tensor that `n` counts: the main input, unless the output is larger.
const Tensor& counted_tensor(const Problem& problem) {
    const Tensor& input = problem.tensors[problem.main_input()];
    const Tensor& output = problem.tensors[problem.main_output()];
    const bool has_input = problem.has(problem.main_input());
    return has_input && input.elements() >= output.elements() ? input : output;
}

Sizes sizes_of(const Tensor& tensor, const Form& form) {
    if (form.sizes) return *form.sizes;
    const int axis = form.axis.value_or(tensor.rank - 1);
    Sizes sizes{.cols = tensor.sizes.at(axis)};
    if (tensor.elements() == 0) return sizes;
    if (form.arrangement == Arrangement::rows && sizes.cols > 1) {
        sizes.inner = tensor.strides.at(axis);
    }
    sizes.rows = tensor.elements() / sizes.cols / sizes.inner;
    return sizes;
}

/// Whether a smaller tensor, such as a value for each row, has its dimensions in the large one's
/// order.
bool follows_order(const Tensor& small, const Tensor& large) {
    std::vector<int> own = small.storage_order();
    std::vector<int> wanted = large.storage_order();
    const auto stands_still = [&](int dimension) { return small.sizes.at(dimension) <= 1; };
    std::erase_if(own, stands_still);
    std::erase_if(wanted, stands_still);
    return own == wanted;
}

bool fits(const Broadcast& broadcast, const Problem& problem) {
    const Tensor& counted = counted_tensor(problem);
    const Tensor& operand = problem.tensors[broadcast.argument];
    for (int dimension = 0; dimension < counted.rank; ++dimension) {
        const bool varies =
            dimension + 1 == counted.rank ? broadcast.varies_by_column : broadcast.varies_by_row;
        if (operand.sizes.at(dimension) != (varies ? counted.sizes.at(dimension) : 1)) return false;
    }
    const bool is_scalar = !broadcast.varies_by_row && !broadcast.varies_by_column;
    return is_scalar || (has_layout(counted, "abx") && has_layout(operand, "abx"));
}

bool names_a_broadcast(Argument argument, const Form& form, const Names& names) {
    return std::ranges::any_of(form.broadcasts, [&](const Broadcast& broadcast) {
        return broadcast.argument == argument && names.contains(broadcast.name);
    });
}

std::string obstacle_in_broadcasts(const Problem& problem, const Form& form, const Names& names) {
    for (const Broadcast& broadcast : form.broadcasts) {
        if (!problem.has(broadcast.argument) || !names.contains(broadcast.name)) continue;
        if (!fits(broadcast, problem)) {
            return "the call names " + std::string(broadcast.name) + ", and " +
                   argument_name(broadcast.argument) + " is not " + std::string(broadcast.meaning);
        }
        if ((broadcast.varies_by_row || broadcast.varies_by_column) && !names.contains("cols")) {
            return "the call does not name cols";
        }
    }
    return "";
}

std::string refuse_broadcast(const Problem& problem, const Form& form, Argument argument) {
    for (const Broadcast& broadcast : form.broadcasts) {
        if (broadcast.argument != argument || !fits(broadcast, problem)) continue;
        return argument_name(argument) + " is a broadcast; if the kernel takes " +
               std::string(broadcast.meaning) + ", pass it " + std::string(broadcast.name);
    }
    return "a call cannot express this broadcast";
}

std::string obstacle_in_layouts(const Problem& problem, const Form& form, const Names& names) {
    const Tensor& counted = counted_tensor(problem);
    if (form.arrangement == Arrangement::rearranged) {
        if (names.contains("cols") && names.contains("inner")) return "";
        return "a call cannot express tensors with different layouts, unless it names cols for the "
               "channels and inner for the pixels";
    }
    const bool is_elementwise = form.arrangement == Arrangement::elementwise;
    for (const Argument argument : problem.arguments()) {
        const Tensor& tensor = problem.tensors[argument];
        if (tensor.has_padding() || (tensor.block_count > 0 && !is_elementwise)) {
            return "a call cannot express a blocked layout";
        }
        if (form.arrangement == Arrangement::prescribed) continue;
        if (tensor.has_gaps() || tensor.overlaps_itself()) {
            return "a call cannot express a layout with gaps or overlaps";
        }
        if (names_a_broadcast(argument, form, names) && !names.contains(argument_name(argument)))
            continue;
        const bool is_smaller = tensor.sizes != counted.sizes;
        if (is_smaller && is_elementwise) return refuse_broadcast(problem, form, argument);
        if (is_smaller ? !follows_order(tensor, counted) : !same_layout(tensor, counted)) {
            return "a call cannot express tensors with different layouts";
        }
    }
    return "";
}

std::string obstacle_in_tensors(const Problem& problem, const Form& form, const Names& names) {
    const auto is_named = [&](Argument argument) {
        return names.contains(argument_name(argument)) || names_a_broadcast(argument, form, names);
    };
    const Argument input = problem.main_input();
    const Argument output = problem.main_output();
    for (const Argument argument : problem.arguments()) {
        if (is_named(argument)) continue;
        const bool is_main = argument == input || argument == output;
        const bool has_one_buffer = is_main && (is_named(input) || is_named(output));
        if (has_one_buffer && problem.in_place) continue;
        const bool is_for_training = !problem.is_backward() && !is_main && problem.writes(argument);
        return "the call does not name " + argument_name(argument) +
               (has_one_buffer    ? "; if it works in place, add inplace=true"
                : is_for_training ? "; if it is for inference, add dir=FWD_I"
                                  : "");
    }
    return "";
}

/// Whether the statement learns how many rows there are, or does not need to.
bool covers_every_row(Arrangement arrangement, const Names& names) {
    const bool has_total = names.contains("n") || names.contains("bytes");
    if (names.contains("cols")) return has_total;
    // A statement with no size at all is for the one shape that the user asks for.
    return !has_total || arrangement == Arrangement::elementwise;
}

std::string obstacle_in_numbers(const Problem& problem, Arrangement arrangement,
                                const Names& names) {
    for (const Number& number : variables_of(problem).numbers) {
        if (names.contains(number.name) || number.value == number.assumed) continue;
        if (number.name == "rows" && covers_every_row(arrangement, names)) continue;
        const std::string name(number.name);
        const bool is_size = number.type == Number::Type::size;
        return "the call does not name " + name +
               (is_size ? ""
                        : "; if the kernel has its value built in, begin with (void)" + name + ";");
    }
    return "";
}

}  // namespace

Form form_of(const Problem& problem) {
    if (problem.custom) return {.arrangement = Arrangement::prescribed, .has_own_sizes = true};
    return std::visit([&](const auto& operation) { return form_of(problem, operation); },
                      problem.operation);
}

Variables variables_of(const Problem& problem) {
    const Form form = form_of(problem);
    Variables variables;
    if (const auto& custom = problem.custom) {
        for (std::size_t index = 0; index < custom->size_count; ++index) {
            const auto size = static_cast<double>(custom->size_list.at(index));
            variables.numbers.push_back(
                {custom->size_names.at(index).data(), size, size, Number::Type::size});
        }
        return variables;
    }
    for (const Argument argument : problem.arguments()) {
        const DataType type = problem.tensors[argument].type;
        variables.pointers.push_back({argument_name(argument), argument, type});
        for (const Broadcast& broadcast : form.broadcasts) {
            if (broadcast.argument != argument) continue;
            variables.pointers.push_back({std::string(broadcast.name), argument, type});
        }
    }
    const Tensor& counted = counted_tensor(problem);
    const auto [rows, cols, inner] = sizes_of(counted, form);
    const auto add_size = [&](std::string_view name, std::int64_t value, std::int64_t assumed) {
        variables.numbers.push_back(
            {name, static_cast<double>(value), assumed, Number::Type::size});
    };
    const std::int64_t bytes = counted.elements() * size_of(counted.type);
    add_size("n", counted.elements(), counted.elements());
    add_size("bytes", bytes, bytes);
    add_size("inner", inner, 1);
    add_size("rows", rows, 1);
    add_size("cols", cols, cols);
    add_size("threads", problem.threads, problem.threads);
    variables.numbers.insert(variables.numbers.end(), form.numbers.begin(), form.numbers.end());
    return variables;
}

Variables only(Variables variables, const Names& names) {
    std::erase_if(variables.pointers,
                  [&](const Pointer& pointer) { return !names.contains(pointer.name); });
    std::erase_if(variables.numbers,
                  [&](const Number& number) { return !names.contains(number.name); });
    return variables;
}

std::string signature_of(const Variables& variables) {
    std::string text;
    for (const auto& [name, argument, type] : variables.pointers) {
        text.append(name).append(":").append(name_of(type)).append(" ");
    }
    for (const Number& number : variables.numbers) text.append(number.name).append(" ");
    if (!text.empty()) text.pop_back();
    return text;
}

std::string obstacle_to(const Problem& problem, const Names& names) {
    const Form form = form_of(problem);
    if (!form.obstacle.empty()) return std::string(form.obstacle);
    if (problem.post_op_count > 0) return "a call cannot express post-ops";
    if (problem.dropout.probability != 0) return "a call cannot express dropout";
    std::string obstacle = obstacle_in_layouts(problem, form, names);
    if (obstacle.empty()) obstacle = obstacle_in_broadcasts(problem, form, names);
    if (obstacle.empty()) obstacle = obstacle_in_tensors(problem, form, names);
    if (obstacle.empty()) obstacle = obstacle_in_numbers(problem, form.arrangement, names);
    return obstacle;
}

}  // namespace benchrvv::call
