// Building one backend: one statement, with one value of each macro.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "driver/source/cache.hpp"
#include "driver/source/compiler.hpp"
#include "driver/source/glue.hpp"

namespace benchrvv::source {

struct Recipe {
    Statement statement;
    Signatures signatures;
    Units units;
    Compiler compiler;
    /// The folder with call.h and libcall.a.
    std::filesystem::path runtime;
    /// The variables that the cases have, whether the statement uses them or not.
    std::vector<std::string> offered;
};

struct Program {
    std::filesystem::path path;
    /// What the compiler said.
    std::string warnings;
    /// The sources and headers that the preprocessor read, without the system's.
    std::set<std::string> files;
};

/// Throws InputError with the compiler's own errors.
Program build_program(const Recipe& recipe, const Cache& cache);

/// The text of the sources and the call after their macros have been replaced.
std::string preprocessed(const Recipe& recipe);

}  // namespace benchrvv::source
