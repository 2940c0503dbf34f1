// What the user says about kernels that are to be built from source.
#pragma once

#include <string>
#include <vector>

namespace benchrvv {

/// `--define=NAME=1,2`
struct Macro {
    std::string name;
    /// What follows the name in each variant: `=1`, or nothing for a macro without a value.
    std::vector<std::string> definitions;

    bool operator==(const Macro&) const = default;
};

struct SourceOptions {
    std::vector<std::string> files;
    std::vector<std::string> calls;
    std::vector<Macro> macros;
    /// One word each.
    std::vector<std::string> flags;
    /// Each is a variant. With none, it is the newest clang.
    std::vector<std::string> compilers;

    bool operator==(const SourceOptions&) const = default;
};

}  // namespace benchrvv
