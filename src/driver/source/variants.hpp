// From `--source`, `--call` and `--define` to backends.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "driver/cli/command_line.hpp"
#include "driver/inspection/kernel_code.hpp"
#include "driver/results/record/run.hpp"
#include "driver/source/options.hpp"
#include "driver/source/revision.hpp"

namespace benchrvv::source {

/// Kernels to build, for the types that their cases have.
struct Order {
    /// As for the work tree, even with a revision.
    SourceOptions options;
    std::function<CaseCursor()> cases;
    const Revision* revision = nullptr;
    /// False if its cases are only run, timed or swept for accuracy.
    bool is_checked = true;
};

/// One call with one compiler and one value of each macro.
struct Variant {
    std::string call;
    /// Its macros and one compiler of several, as in `LMUL=4 compiler=gcc`. It may be empty.
    std::string label;
    std::filesystem::path program;
    /// The program may serve several calls, and is started with these to serve this one.
    std::vector<std::string> arguments;
    /// The copy with fenced arrays, and its arguments. Empty if the call has no arrays.
    std::vector<std::string> fenced_copy;
    /// The user's code that the call can reach.
    inspection::KernelCode code;
    /// The options that build only this variant again.
    std::vector<std::string> words;
    /// The `--define` and `--compiler` among those.
    std::vector<std::string> choice;
    /// The compiler's or the linker's errors. With any, there is no program.
    std::string error;
};

struct Build {
    std::vector<Variant> variants;
    std::vector<results::MacroOff> macros_off;
};

/// Those that a build would give, as yet without their programs.
std::vector<Variant> variants_of(const SourceOptions& options);

/// One build for each order. `runtime` is the folder with call.h and libcall.a. Throws InputError
/// for a mistake in the options, but not for a variant that does not compile or link.
std::vector<Build> build_all(std::span<const Order> orders, const std::filesystem::path& runtime);

}  // namespace benchrvv::source
