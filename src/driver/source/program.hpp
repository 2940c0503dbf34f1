// From recipes to backends. The recipes share what they can: units, objects and programs.
#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "driver/source/recipe.hpp"

namespace benchrvv::source {

struct Program {
    /// Empty if there is an error.
    std::filesystem::path path;
    /// These make it serve the recipe's statement.
    Words arguments;
    /// The compiler's or the linker's own errors.
    std::string error;
    /// What each step said, if it said anything.
    Words warnings;
    /// The sources and headers that the preprocessor read.
    std::set<std::string> files;
    /// The copy with fenced arrays, and its arguments. Empty if the statement has no arrays.
    Words fenced_copy;
    /// The symbol of the recipe's BenchrvvStatement.
    std::string statement;
    /// The global symbols of the user's files. The others come from libraries.
    std::shared_ptr<const std::set<std::string>> exports;
};

/// One for each recipe, built on every core.
std::vector<Program> build_programs(std::span<const Recipe> recipes);

}  // namespace benchrvv::source
