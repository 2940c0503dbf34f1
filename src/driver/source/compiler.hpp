// The command lines of the compiler that builds a user's kernel: a clang, or a GCC for riscv64.
#pragma once

#include <string>
#include <vector>

#include "driver/source/files.hpp"

namespace benchrvv::source {

using Words = std::vector<std::string>;

Words joined(Words words, const Words& more);

class Compiler {
public:
    /// `name` is empty for the newest clang. Throws InputError if it cannot be started.
    Compiler(const std::string& name, Words flags);

    /// The same with these `NAME=VALUE` defined.
    [[nodiscard]] Compiler with_macros(const Words& macros) const;

    /// The start of a command that compiles this language.
    [[nodiscard]] Words compile(Language language) const;
    [[nodiscard]] Words link(const Words& objects, const std::string& program) const;

private:
    [[nodiscard]] Words start() const;

    std::string program_;
    bool is_clang_ = false;
    /// GCC has Zvfh since version 14.
    bool knows_f16_ = false;
    Words flags_;
};

}  // namespace benchrvv::source
