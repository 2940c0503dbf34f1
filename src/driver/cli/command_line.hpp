// From the program's arguments to options and cases.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/cli/tokens.hpp"
#include "driver/grammar/limits.hpp"
#include "driver/suite.hpp"

namespace benchrvv {

/// Prints the help, the version or completions if an argument asks for it, and says whether one
/// did.
bool answer_question(const std::vector<std::string>& arguments);

/// Reads the arguments and their batch files, and checks every case, throwing InputError for the
/// first mistake. `inputs` is the folder of the batch files that ship with the program.
Suite read_command(const std::vector<std::string>& arguments, const std::filesystem::path& inputs,
                   const Limits& limits = {});

/// The same for words that may know where they were written.
Suite read_suite(std::vector<cli::Token> words, const std::filesystem::path& inputs,
                 const Limits& limits = {});

}  // namespace benchrvv
