// Taking a line of QEMU's log apart.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "driver/error.hpp"

namespace benchrvv {

/// Ends the run, since neither a figure nor a pass may come from a log that was not understood.
class UnreadableLog : public InputError {
public:
    explicit UnreadableLog(const std::string& cause)
        : InputError(
              "cannot read this emulator's log, which mode M and the check of alignment "
              "need: " +
              cause + ". Set BENCHRVV_QEMU to the qemu-riscv64 of QEMU 7.2 to 11.1") {}

    static UnreadableLog at(std::string_view line) {
        constexpr std::size_t most_shown = 120;
        return UnreadableLog("it has the line '" + std::string(line.substr(0, most_shown)) + "'");
    }
};

/// Nothing unless all of `digits` is one number.
inline std::optional<std::uint64_t> whole_number(std::string_view digits, int base = 16) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, base);
    return error == std::errc() && end == digits.end() ? std::optional(number) : std::nullopt;
}

/// Reads a line from left to right, and throws UnreadableLog where it is not as expected.
class LogLine {
public:
    explicit LogLine(std::string_view line) : line_(line), rest_(line) {}

    void require(bool is_as_expected) const {
        if (!is_as_expected) throw UnreadableLog::at(line_);
    }

    /// Takes the text up to the next `end`, and drops that too.
    std::string_view until(std::string_view end) {
        const std::size_t length = rest_.find(end);
        require(length != std::string_view::npos);
        const std::string_view text = rest_.substr(0, length);
        rest_.remove_prefix(length + end.size());
        return text;
    }

    /// Empty at the end of the line.
    std::string_view word() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
        const std::string_view text = rest_.substr(0, rest_.find(' '));
        rest_.remove_prefix(text.size());
        return text;
    }

    [[nodiscard]] std::uint64_t number(std::string_view digits, int base = 16) const {
        const std::optional<std::uint64_t> value = whole_number(digits, base);
        if (!value) throw UnreadableLog::at(line_);
        return *value;
    }

private:
    std::string_view line_;
    std::string_view rest_;
};

}  // namespace benchrvv
