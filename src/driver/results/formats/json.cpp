// The result document, with a record on each line.
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "driver/results/formats/format.hpp"

namespace benchrvv::results {
namespace {

std::string line_of(const auto& part) {
    return part.as_stored.empty() ? to_line(part) : part.as_stored;
}

class JsonFormat final : public Format {
public:
    void begin(const Run& run, Output& output) override {
        output.write(fmt::format("{{\"schema\":{},\n\"run\":{},\n\"cases\":[", schema_version,
                                 line_of(run)));
    }
    void add(const Record& record, Output& output) override {
        output.write(std::exchange(separator_, ",\n") + line_of(record));
    }
    void finish(const Summary& summary, Output& output) override {
        output.write(fmt::format("\n],\n\"summary\":{}}}\n", line_of(summary)));
    }

private:
    const char* separator_ = "\n";
};

}  // namespace

std::unique_ptr<Format> json_format() {
    return std::make_unique<JsonFormat>();
}

}  // namespace benchrvv::results
