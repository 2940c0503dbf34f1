// The little that the driver reads in the C of `--call`. The compiler judges the rest.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backend/call/variables.hpp"
#include "driver/source/options.hpp"

namespace benchrvv::source {

struct Statement {
    std::string text;
    /// The identifiers that may be variables: not members, and not functions.
    call::Names names;
    /// The same without those that are named only to say that they are built in, as in
    /// `(void)alpha;`.
    call::Names passed;
    /// The identifiers that it calls, in order.
    std::vector<std::string> functions;
    /// The last of those that is not within parentheses.
    std::string kernel;
    /// Its arguments if it is one plain call, as in `f(a, b)`; otherwise none.
    std::vector<std::string> arguments;
    /// Whether its brackets pair up. If not, its errors spill into the code that follows it.
    bool is_closed = true;
    /// The rest of a call of `--custom`.
    std::optional<CustomOptions> custom;
    /// The identifiers that its reference, its setup and its `--after` call.
    std::vector<std::string> helpers;
};

/// Words, literals in quotes and punctuation, as views of `text`.
std::vector<std::string_view> tokens_of(std::string_view text);

Statement read_statement(std::string_view text);
Statement read_statement(std::string_view text, const CustomOptions& custom);

/// Whether `code` has `identifier` as a whole word.
bool mentions(std::string_view code, std::string_view identifier);

}  // namespace benchrvv::source
