#include "driver/process/source_lines.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <set>
#include <sstream>
#include <string_view>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/process/command.hpp"

namespace benchrvv {
namespace {

bool is_of_toolchain(const std::string& path) {
    constexpr std::array folders{"/usr/include/", "-linux-gnu/include/", "/include/c++/",
                                 "/lib/clang/",   "/lib/gcc/",           "/lib/gcc-cross/"};
    return std::ranges::any_of(
        folders, [&](const char* folder) { return path.find(folder) != std::string::npos; });
}

/// Empty if the file is not the user's.
std::string name_for_user(const std::string& recorded) {
    const std::filesystem::path path = std::filesystem::path(recorded).lexically_normal();
    // addr2line's word for a file that it does not know, and the names that our glue goes by.
    for (const char* name : {"??", "--call", "glue", "<stdin>"}) {
        if (path.filename() == name) return "";
    }
    if (is_of_toolchain(path)) return "";
    // A compiler records the folder as the shell names it, which may be through a link.
    std::error_code unreadable;
    const std::filesystem::path folder = proximate(path.parent_path(), unreadable);
    if (folder.empty() || *folder.begin() == "..") return path;
    return (folder / path.filename()).lexically_normal();
}

}  // namespace

std::optional<std::vector<SourceLines>> source_lines_of(
    const std::filesystem::path& program, const std::vector<std::uint64_t>& addresses) {
    std::istringstream output;
    try {
        output.str(
            output_of({"addr2line", "--addresses", "--functions", "--inlines", "--exe", program},
                      fmt::format("{:x}\n", fmt::join(addresses, "\n"))));
    } catch (const std::system_error&) {
        return {};
    }
    std::vector<SourceLines> all;
    std::map<std::string, std::string> names;
    std::string inner_function;
    // Each address is followed by pairs of lines: a function, and `/src/silu.c:31 (discriminator
    // 2)`.
    for (std::string function, line; std::getline(output, function);) {
        if (function.starts_with("0x")) {
            all.emplace_back();
            inner_function.clear();
            continue;
        }
        const std::size_t colon = std::getline(output, line) ? line.rfind(':') : std::string::npos;
        if (colon == std::string::npos || all.empty()) return {};
        // GCC may split a function and inline the part again, as if its first line had called it.
        if (std::exchange(inner_function, function) == function) continue;
        const auto [name, is_new] = names.try_emplace(line.substr(0, colon));
        if (is_new) name->second = name_for_user(name->first);
        const auto number = static_cast<int>(std::strtol(&line[colon + 1], nullptr, 10));
        if (!name->second.empty()) all.back().push_back({name->second, number, function});
    }
    if (all.size() != addresses.size()) return {};
    return all;
}

std::string innermost_line(const std::filesystem::path& program,
                           const std::vector<std::uint64_t>& trail) {
    for (const SourceLines& lines :
         source_lines_of(program, trail).value_or(std::vector<SourceLines>())) {
        for (const SourceLine& line : lines) {
            if (line.number != 0) return line.text();
        }
    }
    return "";
}

std::string only_line(const std::filesystem::path& program,
                      const std::vector<std::uint64_t>& addresses) {
    std::set<std::string> lines;
    for (const std::uint64_t address : addresses) lines.insert(innermost_line(program, {address}));
    return lines.size() == 1 ? *lines.begin() : "";
}

}  // namespace benchrvv
