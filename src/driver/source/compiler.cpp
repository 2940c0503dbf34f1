#include "driver/source/compiler.hpp"

#include <algorithm>
#include <system_error>

#include <fmt/format.h>

#include "driver/error.hpp"
#include "driver/process/command.hpp"

namespace benchrvv::source {
namespace {

#ifdef __riscv
constexpr bool is_cross = false;
#else
constexpr bool is_cross = true;
#endif

void append(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
}

/// One `--cflags` serves C, C++ and assembly, and each refuses the standards of the others.
bool suits(const std::string& flag, Language language) {
    if (!flag.starts_with("-std=")) return true;
    return language == (flag.find("++") == std::string::npos ? Language::c : Language::cxx);
}

bool chooses_extensions(const std::string& flag) {
    return flag.starts_with("-march=") || flag.starts_with("-mcpu=");
}

}  // namespace

Words joined(Words words, const Words& more) {
    append(words, more);
    return words;
}

Compiler::Compiler(const std::string& name, Words flags) : flags_(std::move(flags)) {
    const Words newest_first{"clang-22", "clang-21", "clang-20", "clang-19", "clang"};
    for (const std::string& candidate : name.empty() ? newest_first : Words{name}) {
        std::string version;
        try {
            version = run_command({candidate, "--version"}).text;
        } catch (const std::system_error& error) {
            if (name.empty()) continue;
            throw InputError(fmt::format("--compiler: {}", error.what()));
        }
        program_ = candidate;
        is_clang_ = version.find("clang") != std::string::npos;
        knows_f16_ =
            is_clang_ || std::stoi("0" + run_command({candidate, "-dumpversion"}).text) >= 14;
        // `-w` would also silence the errors that keep a pointer of the wrong type from a kernel.
        std::erase(flags_, "-w");
        return;
    }
    throw InputError("--source needs a compiler: install clang 19 or newer, or give a --compiler");
}

Compiler Compiler::with_macros(const Words& macros) const {
    Compiler compiler = *this;
    for (const std::string& macro : macros) compiler.flags_.push_back("-D" + macro);
    return compiler;
}

Words Compiler::start() const {
    Words words{program_};
    if (is_clang_) append(words, {"-Qunused-arguments", "-ferror-limit=0"});
    if (is_clang_ && is_cross) append(words, {"--target=riscv64-linux-gnu", "-fuse-ld=lld"});
    if (std::ranges::none_of(flags_, chooses_extensions)) {
        words.emplace_back(knows_f16_ ? "-march=rv64gcv_zfh_zvfh" : "-march=rv64gcv");
    }
    return words;
}

Words Compiler::compile(Language language) const {
    Words words = start();
    // The linker drops the functions that the call does not reach, with whatever they lack.
    append(words, {"-O2", "-g", "-ffunction-sections", "-fdata-sections"});
    std::ranges::copy_if(flags_, std::back_inserter(words),
                         [&](const std::string& flag) { return suits(flag, language); });
    if (language != Language::assembly)
        append(words, {"-x", language == Language::c ? "c" : "c++"});
    return words;
}

Words Compiler::link(const Words& objects, const std::string& program) const {
    Words words = start();
    // The wrapping starts the program in our library, and not in any `main` of the user's.
    append(words, {"-static", "-Wl,--gc-sections,--wrap=main", "-o", program, "-Wl,--start-group"});
    append(words, objects);
    append(words, flags_);
    append(words, {"-Wl,--end-group", "-lstdc++", "-lm", "-pthread"});
    return words;
}

}  // namespace benchrvv::source
