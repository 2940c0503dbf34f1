// RFC 4180 CSV: a row for each record, and an empty cell for what was not measured.
#include <fmt/format.h>

#include "driver/results/describe.hpp"
#include "driver/results/escape.hpp"
#include "driver/results/formats/format.hpp"

namespace benchrvv::results {
namespace {

template <class Value>
std::string cell(const Value& value, bool present = true) {
    return present ? fmt::format("{}", value) : std::string();
}

std::string cell(const std::optional<double>& value) {
    return value ? cell(*value) : std::string();
}

/// Every record gives the same headings.
Fields cells_of(const Record& record) {
    const Check check = record.check.value_or(Check());
    const Time time = record.time.value_or(Time());
    const Model model = record.model.value_or(Model());
    const Against against = record.against.value_or(Against());
    const bool timed = time.median_ns > 0;
    const auto elements = static_cast<double>(record.elements.value_or(0));
    return {
        {"index", cell(record.index)},
        {"driver", csv_text(record.driver)},
        {"case", csv_text(record.arguments)},
        {"name", csv_text(record.name)},
        {"backend", csv_text(record.backend)},
        {"implementation", csv_text(record.implementation)},
        {"vlen", cell(record.vlen, record.vlen > 0)},
        {"elements", cell(record.elements.value_or(0))},
        {"bytes", cell(record.bytes())},
        {"status", cell(name_of(record.status))},
        {"failure", csv_text(record.failure)},
        {"reason", csv_text(reason_of(record))},
        {"mismatches", cell(check.mismatches, record.check.has_value())},
        {"max_ulp", cell(record.max_ulp())},
        {"emulated", cell(time.emulated, timed)},
        {"samples", cell(time.samples_ns.size(), timed)},
        {"min_ns", cell(time.min_ns, timed)},
        {"median_ns", cell(time.median_ns, timed)},
        {"ns_per_element", cell(time.median_ns / elements, timed && elements > 0)},
        {"gb_per_s", cell(static_cast<double>(record.bytes()) / time.median_ns, timed)},
        {"cycles", cell(time.cycles)},
        {"instructions", cell(time.instructions)},
        {"model_cpu", csv_text(record.cpu)},
        {"model_instructions", cell(model.instructions)},
        {"model_cycles", cell(model.cycles)},
        {"kernel", csv_text(record.kernel)},
        {"against_verdict", csv_text(against.verdict)},
        {"against_ratio", cell(against.ratio)},
    };
}

std::string row(const Fields& cells, std::string Fields::value_type::* part) {
    std::string text;
    for (const auto& pair : cells) text.append(pair.*part).append(",");
    text.pop_back();
    return text + "\r\n";
}

class CsvFormat final : public Format {
public:
    void begin(const Run& /*run*/, Output& output) override {
        output.write(row(cells_of(Record()), &Fields::value_type::first));
    }
    void add(const Record& record, Output& output) override {
        output.write(row(cells_of(record), &Fields::value_type::second));
    }
    void finish(const Summary& /*summary*/, Output& /*output*/) override {}
};

}  // namespace

std::unique_ptr<Format> csv_format() {
    return std::make_unique<CsvFormat>();
}

}  // namespace benchrvv::results
