// From the program's arguments to options and cases.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "driver/cli/tokens.hpp"
#include "driver/grammar/limits.hpp"
#include "driver/suite.hpp"

namespace benchrvv {

/// Reads the arguments and their batch files, and checks every case, throwing InputError for the
/// first mistake. Returns nothing when it has answered by itself, as for `--help`.
/// `inputs` is the folder of the batch files that ship with the program.
std::optional<Suite> parse_command_line(const std::vector<std::string>& arguments,
                                        const std::filesystem::path& inputs,
                                        const Limits& limits = {});

/// The same for words that may know where they were written. It answers no questions.
Suite read_suite(std::vector<cli::Token> words, const std::filesystem::path& inputs,
                 const Limits& limits = {});

}  // namespace benchrvv
