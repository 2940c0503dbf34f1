// What the user says about kernels that are to be built from source.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/sizes.hpp"
#include "driver/source/declaration.hpp"

namespace benchrvv {

/// `--define=NAME=1,2`
struct Macro {
    std::string name;
    /// What follows the name in each variant: `=1`, or nothing for a macro without a value.
    std::vector<std::string> definitions;

    bool operator==(const Macro&) const = default;
};

/// What `--custom` needs besides the call. It counts only if it has a reference.
struct CustomOptions {
    std::string reference;
    std::string setup;
    std::string after;
    std::vector<source::Declaration> buffers;
    SizeLimits sizes;

    bool operator==(const CustomOptions&) const = default;
};

struct SourceOptions {
    std::vector<std::string> files;
    std::vector<std::string> calls;
    std::vector<Macro> macros;
    /// One word each.
    std::vector<std::string> flags;
    /// Each is a variant. With none, it is the newest clang.
    std::vector<std::string> compilers;
    /// A `compile_commands.json` that has each source's include paths and macros.
    std::string compile_commands;
    CustomOptions custom;
    /// Relative paths in all of these start here, as does the compiler. Empty for our own folder.
    std::filesystem::path directory;

    bool operator==(const SourceOptions&) const = default;
};

}  // namespace benchrvv
