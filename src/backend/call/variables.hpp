// The variables that a problem offers to the statement of `--call`, and whether a statement that
// uses some of them says enough to compute the problem.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "backend/call/form.hpp"

namespace benchrvv::call {

using Names = std::set<std::string, std::less<>>;

struct Pointer {
    std::string name;
    Argument argument = Argument::src;
    DataType type = DataType::f32;
};

struct Variables {
    std::vector<Pointer> pointers;
    std::vector<Number> numbers;
};

Form form_of(const Problem& problem);

Variables variables_of(const Problem& problem);

/// Keeps the variables that have one of these names.
Variables only(Variables variables, const Names& names);

/// The names with the pointers' types: `src:f32 dst:f32 n`. One compiled function serves all
/// problems with one signature.
std::string signature_of(const Variables& variables);

/// Why a statement that uses these names cannot compute the problem; empty if it can.
std::string obstacle_to(const Problem& problem, const Names& names);

}  // namespace benchrvv::call
