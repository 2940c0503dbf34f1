// The declarations of `--in`, `--out`, `--inout` and `--work`. The driver only cuts them into their
// parts, and the compiler reads those.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <benchrvv/problem.hpp>

namespace benchrvv::source {

struct Declaration {
    Access access = Access::read;
    /// All of it, as in `float x[n] in 0:1`.
    std::string text;
    std::string name;
    /// That of an element.
    std::string type;
    /// One for each pair of brackets.
    std::vector<std::string> lengths;
    // These are C expressions, and empty unless the user gave them.
    std::string alignment;
    std::string low;
    std::string high;
    std::string slack;

    /// `--in` and so on.
    [[nodiscard]] std::string_view option() const;

    bool operator==(const Declaration&) const = default;
};

/// Throws std::invalid_argument with the cause.
std::vector<Declaration> read_declarations(std::string_view text, Access access);

}  // namespace benchrvv::source
