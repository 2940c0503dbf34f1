#include "driver/results/describe.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

namespace benchrvv::results {

std::string describe(const WrongValue& value) {
    std::string text;
    for (const auto& [name, input] : value.inputs) text += fmt::format("{}={} ", name, input);
    return text + fmt::format("gave {:.10g}, acceptable [{:.10g}, {:.10g}], {:.3g} ulp", value.got,
                              value.low, value.high, value.ulp);
}

std::string reason_of(const Record& record) {
    std::string reason = record.reason;
    std::ranges::replace(reason, '\n', ' ');
    if (!record.expected_failure) return reason;
    if (record.failed()) return "expected failure: " + reason;
    return record.status == RecordStatus::passed ? "listed as an expected failure" : reason;
}

std::string shell_word(std::string_view text) {
    const auto plain = [](unsigned char letter) {
        return std::isalnum(letter) ||
               std::string_view("+,-./:=@_").find(letter) != std::string_view::npos;
    };
    if (std::ranges::all_of(text, plain)) return std::string(text);
    std::string quoted = "'";
    for (const char letter : text) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

}  // namespace benchrvv::results
