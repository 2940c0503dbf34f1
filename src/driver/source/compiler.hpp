// The command lines of the compiler that builds a user's kernel: a clang, or a GCC for riscv64.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "driver/process/command.hpp"
#include "driver/source/files.hpp"

namespace benchrvv::source {

Words joined(Words words, const Words& more);

class Compiler {
public:
    /// `name` is empty for the newest clang. Throws InputError if it cannot be started.
    explicit Compiler(const std::string& name);

    /// The same with the user's flags, which runs in `directory`; that is empty for our own.
    [[nodiscard]] Compiler with_flags(Words flags, const std::filesystem::path& directory) const;
    /// The same with these `NAME=VALUE` defined.
    [[nodiscard]] Compiler with_macros(const Words& macros) const;

    /// The start of a command that compiles this language. The user's flags follow the file's.
    [[nodiscard]] Words compile(Language language, const Words& file_flags = {}) const;
    /// The flags that make it list in `file` what it has inlined where. Only clang has any.
    [[nodiscard]] Words record_inlining(const std::string& file) const;
    [[nodiscard]] Words link(const Words& objects, const std::string& program) const;

    /// The places in its messages open from our own directory.
    [[nodiscard]] Finished run(const Words& command, std::string_view input = {}) const;
    [[nodiscard]] std::string output(const Words& command, std::string_view input = {}) const;
    [[nodiscard]] const std::filesystem::path& directory() const { return directory_; }
    [[nodiscard]] bool is_clang() const { return is_clang_; }

    bool operator==(const Compiler&) const = default;

private:
    [[nodiscard]] Words start() const;

    std::string program_;
    bool is_clang_ = false;
    /// GCC has Zvfh since version 14.
    bool knows_f16_ = false;
    Words flags_;
    std::filesystem::path directory_;
};

}  // namespace benchrvv::source
