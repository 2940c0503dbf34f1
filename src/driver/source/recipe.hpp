#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/source/compiler.hpp"
#include "driver/source/glue.hpp"
#include "driver/source/revision.hpp"

namespace benchrvv::source {

/// What one variant is built from: one statement, with one compiler and one value of each macro.
struct Recipe {
    Statement statement;
    Signatures signatures;
    Units units;
    Compiler compiler;
    /// The folder with call.h and libcall.a.
    std::filesystem::path runtime;
    /// The variables that the cases have, whether the statement uses them or not.
    std::vector<std::string> offered;
    /// Null for the work tree.
    const Revision* revision = nullptr;
    /// Whether the run checks its cases, and so needs a copy of the program with fenced arrays.
    bool is_checked = true;
};

}  // namespace benchrvv::source
