// The values of the options that build a backend from source. Each use adds to the earlier ones.
#pragma once

#include <string_view>

#include "driver/options.hpp"

namespace benchrvv::cli {

void add_sources(Options& options, std::string_view text);
void add_call(Options& options, std::string_view text);
void add_compiler(Options& options, std::string_view text);
void add_macro(Options& options, std::string_view text);
/// Splits the text into words as a shell would, without expanding anything.
void add_compiler_flags(Options& options, std::string_view text);

}  // namespace benchrvv::cli
