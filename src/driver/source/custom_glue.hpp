// The C around a statement of `--custom`, in the terms of backend/call/call.h.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "driver/source/statement.hpp"

namespace benchrvv::source {

struct CustomGlue {
    /// It defines the function `benchrvv_call_LINE`, and the BenchrvvCustom `benchrvv_custom_LINE`.
    std::string text;
    /// The user's words pose as the lines of one file, from LINE on. This has them for each line,
    /// with their option, so that an error of the compiler can be told in those words.
    std::vector<std::string> origins;
};

/// `preamble` comes before the kernel's statement.
CustomGlue custom_glue(const Statement& statement, std::size_t line, const std::string& preamble);

}  // namespace benchrvv::source
