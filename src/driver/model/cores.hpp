// The CPUs that `--cpu`, `--vlen`, `--isa` and `--model` ask for.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "driver/model/core_file.hpp"
#include "driver/options.hpp"
#include "driver/process/program_file.hpp"

namespace benchrvv {

struct Core {
    /// Empty outside mode M, unless the user named a core.
    std::string name;
    int vlen = 0;
    /// The value of `--cpu` that chose it; empty for a default, which sets no limits.
    std::string argument;
    /// All that it has beyond rv64gcv. When absent, it has whatever the program declares.
    std::optional<Extensions> extensions;
    bool traps_on_misaligned_elements = false;
    /// All that its core file gives it beyond rv64gcv, whatever is emulated. Absent without a file.
    std::optional<Extensions> own_extensions;
    /// What prices its cycles; null for llvm-mca.
    std::shared_ptr<const MeasuredCore> measured;
};

/// A core that we know has its own VLEN; any other is modelled at each `--vlen`. `shipped` is the
/// folder of our core files. Throws InputError where the options do not fit.
std::vector<Core> chosen_cores(const Options& options, const std::filesystem::path& shipped);

}  // namespace benchrvv
