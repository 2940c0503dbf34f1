// What the command line says beside `--project`.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "driver/cli/tokens.hpp"
#include "driver/project/keys.hpp"

namespace benchrvv::project {

using Words = std::vector<cli::Token>;

struct Typed {
    std::filesystem::path project;
    /// The patterns of `--kernel`.
    std::vector<std::string> kernels;
    /// The options of the whole run, and those that change how every kernel is built and run.
    Words of_run;
    Words of_kernels;
    /// Drivers, their options, contracts, descriptors and batch files, in their order.
    Words of_cases;
    /// The options among them all. Each replaces the file's key of that name.
    std::set<std::string, std::less<>> names;
    /// Those that `--define` gives.
    std::set<std::string, std::less<>> macros;
};

/// Nothing for a command without `--project`. Throws InputError.
std::optional<Typed> read_typed(const std::vector<std::string>& arguments);

/// The name of the option, or nothing for a descriptor. Throws InputError for a mistake.
std::optional<std::string> option_name(const cli::Token& word);

}  // namespace benchrvv::project
