// Finds the `#if` lines of the user's files that ask about the target. The compiler evaluates them.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace benchrvv::source {

inline constexpr std::string_view target_macro_prefix = "__riscv_";

struct Condition {
    /// `FILE:LINE`
    std::string place;
    /// As it would follow `#if`.
    std::string expression;
    /// The `__riscv_*` macros that it uses, directly or through macros of the user's.
    std::set<std::string> macros;
};

struct TargetTests {
    std::vector<Condition> conditions;
    /// Directives that define the user's macros in those conditions.
    std::string definitions;
};

TargetTests find_target_tests(const std::set<std::string>& paths);

}  // namespace benchrvv::source
