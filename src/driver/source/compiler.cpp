#include "driver/source/compiler.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "driver/error.hpp"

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

/// A line of a message that has `FILE:LINE` at its start or after "from ", with the whole path.
std::string with_whole_path(std::string line, const std::filesystem::path& directory) {
    constexpr std::string_view lead_in = " from ";
    const std::size_t end = line.find(':');
    if (end == std::string::npos || std::isdigit(static_cast<unsigned char>(line[end + 1])) == 0)
        return line;
    const std::size_t from = line.rfind(lead_in, end);
    const std::size_t start = from == std::string::npos ? 0 : from + lead_in.size();
    const std::filesystem::path path = directory / line.substr(start, end - start);
    std::error_code ignored;
    if (is_regular_file(path, ignored)) line.replace(start, end - start, path.lexically_normal());
    return line;
}

}  // namespace

Words joined(Words words, const Words& more) {
    append(words, more);
    return words;
}

Compiler::Compiler(const std::string& name) {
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
        return;
    }
    throw InputError("--source needs a compiler: install clang 19 or newer, or give a --compiler");
}

Compiler Compiler::with_flags(Words flags, const std::filesystem::path& directory) const {
    // `-w` would also silence the errors that keep a pointer of the wrong type from a kernel.
    std::erase(flags, "-w");
    Compiler compiler = *this;
    compiler.flags_ = std::move(flags);
    compiler.directory_ = directory;
    return compiler;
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

Words Compiler::compile(Language language, const Words& file_flags) const {
    Words words = start();
    // The linker drops the functions that the call does not reach, with whatever they lack.
    append(words, {"-O2", "-ffunction-sections", "-fdata-sections"});
    // Otherwise the exception table of a C++ function keeps that function alive.
    if (is_clang_ && language == Language::cxx) words.emplace_back("-fbinutils-version=2.36");
    // In clang's DWARF 5, addr2line does not see what was inlined where.
    append(words, {"-g", "-gdwarf-4"});
    std::ranges::copy_if(joined(file_flags, flags_), std::back_inserter(words),
                         [&](const std::string& flag) { return suits(flag, language); });
    if (language != Language::assembly)
        append(words, {"-x", language == Language::c ? "c" : "c++"});
    return words;
}

Words Compiler::record_inlining(const std::string& file) const {
    if (!is_clang_) return {};
    return {"-foptimization-record-passes=inline", "-foptimization-record-file=" + file};
}

Words Compiler::link(const Words& objects, const std::string& program) const {
    Words words = start();
    // The wrapping starts the program in our library, and not in any `main` of the user's. If that
    // is weak, the linker would not look for ours without being asked.
    append(words, {"-static", "-Wl,--gc-sections,--wrap=main,--undefined=__wrap_main", "-o",
                   program, "-Wl,--start-group"});
    append(words, objects);
    append(words, flags_);
    append(words, {"-Wl,--end-group", "-lstdc++", "-lm", "-pthread"});
    return words;
}

Finished Compiler::run(const Words& command, std::string_view input) const {
    Finished step = run_command(command, input, directory_);
    if (directory_.empty()) return step;
    std::istringstream lines(std::exchange(step.text, ""));
    for (std::string line; std::getline(lines, line);)
        step.text += with_whole_path(line, directory_) + '\n';
    return step;
}

std::string Compiler::output(const Words& command, std::string_view input) const {
    return output_of(command, input, directory_);
}

}  // namespace benchrvv::source
