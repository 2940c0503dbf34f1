#include "driver/debug/fixed_parts.hpp"

#include <algorithm>

#include "driver/source/statement.hpp"

namespace benchrvv::debug {

FixedParts::FixedParts(std::string_view statement)
    : named_(source::read_statement(statement).names),
      passed_(source::read_statement(statement).passed) {}

bool FixedParts::is_built_in(const call::Number& number, const call::Form& form) const {
    if (passed_.contains(number.name)) return false;
    if (named_.contains(number.name) || number.type != call::Number::Type::size) return true;
    // Any other size follows from those that are passed, or else the backend skips the case.
    if (number.name != "rows" && number.name != "cols") return false;
    return !form.has_own_sizes && !passed_.contains("n") && !passed_.contains("bytes");
}

bool FixedParts::allow_resizing(const Problem& before, const Problem& after) const {
    // Prelu's weights are per channel in 2x8x1:1x8x1, but per element in 1x8x1:1x8x1.
    const call::Form form = call::form_of(before);
    if (form.arrangement != call::form_of(after).arrangement) return false;
    const std::vector<call::Number> numbers = call::variables_of(after).numbers;
    return std::ranges::all_of(call::variables_of(before).numbers, [&](const call::Number& old) {
        const auto now = std::ranges::find(numbers, old.name, &call::Number::name);
        return !is_built_in(old, form) || (now != numbers.end() && now->value == old.value);
    });
}

bool FixedParts::allow_other_options(const Problem& before, const Problem& after) const {
    const auto keeps_type = [&](Argument argument) {
        return before.tensors[argument].type == after.tensors[argument].type;
    };
    if (!std::ranges::all_of(before.arguments(), keeps_type)) return false;
    if (!allow_resizing(before, after)) return false;
    // With what may change put back, any difference that is left is one that the call cannot see.
    Problem restored = after;
    restored.set(before.parameters());
    restored.threads = before.threads;
    const call::Arrangement arrangement = call::form_of(before).arrangement;
    if (arrangement == call::Arrangement::elementwise || arrangement == call::Arrangement::rows)
        restored.tensors = before.tensors;
    return restored == before;
}

}  // namespace benchrvv::debug
