// From `--source`, `--call` and `--define` to backends.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/cli/command_line.hpp"
#include "driver/results/record/run.hpp"
#include "driver/source/options.hpp"

namespace benchrvv::source {

/// One call with one compiler and one value of each macro.
struct Variant {
    /// The call and its macros, as in `silu(n, src, dst) LMUL=4`, and one compiler of several.
    std::string name;
    std::filesystem::path program;
    /// The options that build only this variant again.
    std::vector<std::string> words;
};

struct Build {
    std::vector<Variant> variants;
    std::vector<results::MacroOff> macros_off;
};

/// Builds every variant for the types that the cases have. `runtime` is the folder with call.h and
/// libcall.a. Throws InputError, with the compiler's own errors if it had any.
Build build_variants(const SourceOptions& options, const CaseCursor& cases,
                     const std::filesystem::path& runtime);

}  // namespace benchrvv::source
