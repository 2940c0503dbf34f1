// Google Benchmark's JSON, for the tools that track or compare it.
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "driver/results/cost.hpp"
#include "driver/results/formats/format.hpp"
#include "driver/results/untested.hpp"

namespace benchrvv::results {
namespace {

/// The format knows only times, so the name says what a figure really is, and trackers keep the
/// kinds apart.
std::string benchmark_name(const Record& record, Unit unit) {
    if (unit == Unit::nanoseconds) return record.label();
    return fmt::format("{} ({})", record.label(), unit_name(unit));
}

class GoogleBenchmarkFormat final : public Format {
public:
    explicit GoogleBenchmarkFormat(bool every_sample) : every_sample_(every_sample) {}

    void begin(const Run& run, Output& output) override {
        std::string context = fmt::format(
            R"("date":{},"executable":"benchrvv","caches":[],"library_build_type":"release")",
            json_string(run.started));
        for (const auto& [name, value] : run.machine) {
            context += fmt::format(",{}:{}", json_string(name), json_string(value));
        }
        output.write(fmt::format("{{\"context\":{{{}}},\n\"benchmarks\":[", context));
        run_ = run;
    }

    void add(const Record& record, Output& output) override {
        const std::optional<Cost> cost = cost_of(record);
        if (!cost) return;
        const Time time = is_time(cost->unit) && record.time ? *record.time : Time();
        const std::vector<double> values =
            every_sample_ && is_time(cost->unit) ? time.samples_ns : std::vector{cost->value};
        const std::string name = json_string(benchmark_name(record, cost->unit));
        std::string text;
        for (std::size_t index = 0; index < values.size(); ++index) {
            text += fmt::format(
                R"({0}{{"name":{1},"family_index":{2},"per_family_instance_index":0,)"
                R"("run_name":{1},"run_type":"iteration","repetitions":{3},"repetition_index":{4},)"
                R"("threads":{5},"iterations":{6},"real_time":{7},"cpu_time":{7},"time_unit":"ns"}})",
                std::exchange(separator_, ",\n"), name, families_, values.size(), index,
                run_.threads, time.calls_per_sample, values[index]);
        }
        ++families_;
        output.write(text);
    }

    void finish(const Summary& summary, Output& output) override {
        const std::vector<std::string> notes = describe_untested(run_, summary);
        output.write(notes.empty() ? "\n]}\n"
                                   : fmt::format("\n],\n\"notes\":{}}}\n", to_line(notes)));
    }

private:
    bool every_sample_;
    Run run_;
    std::int64_t families_ = 0;
    std::string_view separator_ = "\n";
};

}  // namespace

std::unique_ptr<Format> google_benchmark_format(bool every_sample) {
    return std::make_unique<GoogleBenchmarkFormat>(every_sample);
}

}  // namespace benchrvv::results
