#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "driver/plan.hpp"

namespace benchrvv {

/// Reads the arguments, with the project file if they name one, and checks every case. Throws
/// InputError for the first mistake. Returns nothing when it has answered by itself, as for
/// `--help`. `inputs` is the folder of the batch files that ship with the program.
std::optional<Plan> make_plan(const std::vector<std::string>& arguments,
                              const std::filesystem::path& inputs);

}  // namespace benchrvv
