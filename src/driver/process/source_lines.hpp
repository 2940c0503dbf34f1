// From addresses in a program to lines of the user's source. binutils' addr2line reads the debug
// information; it comes with every compiler.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace benchrvv {

struct SourceLine {
    /// Relative to our own directory, if it lies below that.
    std::string file;
    /// 0 for code that the compiler has put together from several lines.
    int number = 0;
    /// The function that it belongs to. Two lines are equal whatever this is.
    std::string function;

    /// As `FILE:LINE`.
    [[nodiscard]] std::string text() const { return file + ':' + std::to_string(number); }
    auto operator<=>(const SourceLine& other) const {
        return std::tie(file, number) <=> std::tie(other.file, other.number);
    }
    bool operator==(const SourceLine& other) const { return std::is_eq(*this <=> other); }
};

/// The line of one instruction, and then those at which it was inlined. System headers and the
/// statement of `--call` are left out, so an instruction may have none.
using SourceLines = std::vector<SourceLine>;

/// One entry for each address. Nothing if addr2line is missing or cannot read the program.
std::optional<std::vector<SourceLines>> source_lines_of(
    const std::filesystem::path& program, const std::vector<std::uint64_t>& addresses);

/// The user's innermost line, as `FILE:LINE`, or else nothing. `trail` has an instruction, and then
/// the calls that led to it.
std::string innermost_line(const std::filesystem::path& program,
                           const std::vector<std::uint64_t>& trail);

/// The same for instructions of which any one may be meant. Nothing unless they agree.
std::string only_line(const std::filesystem::path& program,
                      const std::vector<std::uint64_t>& addresses);

}  // namespace benchrvv
