#include "driver/results/describe.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace benchrvv::results {

std::string describe(const WrongValue& value) {
    std::string text;
    for (const auto& [name, input] : value.inputs) text += fmt::format("{}={} ", name, input);
    return text + fmt::format("gave {:.10g}, acceptable [{:.10g}, {:.10g}], {:.3g} ulp", value.got,
                              value.low, value.high, value.ulp);
}

std::string describe_mismatches(const Record& record) {
    if (!record.check) return {};
    std::string lines;
    for (const WrongValue& value : record.check->first_mismatches) {
        lines += fmt::format("{}[{}]: {}\n", value.tensor, fmt::join(value.coordinates, ", "),
                             describe(value));
    }
    return lines;
}

std::string reason_of(const Record& record) {
    std::string reason = record.reason;
    std::ranges::replace(reason, '\n', ' ');
    if (!record.expected_failure) return reason;
    if (record.failed()) return "expected failure: " + reason;
    return record.status == RecordStatus::passed ? "listed as an expected failure" : reason;
}

}  // namespace benchrvv::results
