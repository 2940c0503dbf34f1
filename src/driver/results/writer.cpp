#include "driver/results/writer.hpp"

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"

namespace benchrvv {
namespace results {
namespace {

using Maker = std::unique_ptr<Format> (*)(const Options&);

constexpr auto formats = std::to_array<std::pair<std::string_view, Maker>>({
    {"json", [](const Options&) { return json_format(); }},
    {"table", table_format},
    {"text", text_format},
    {"junit", [](const Options&) { return junit_format(); }},
    {"csv", [](const Options&) { return csv_format(); }},
    {"gbench", [](const Options&) { return google_benchmark_format(false); }},
    {"gbench-samples", [](const Options&) { return google_benchmark_format(true); }},
});

std::unique_ptr<Format> make_format(std::string_view wanted, const Options& options) {
    for (const auto& [name, make] : formats) {
        if (name == wanted) return make(options);
    }
    throw InputError(fmt::format("unknown format '{}'; the formats are {}", wanted,
                                 fmt::join(format_names(), ", ")));
}

}  // namespace
}  // namespace results

std::vector<std::string_view> format_names() {
    std::vector<std::string_view> names(results::formats.size());
    std::ranges::transform(results::formats, names.begin(), [](auto& row) { return row.first; });
    return names;
}

OutputFile parse_output_file(const std::string& text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string::npos || colon + 1 == text.size()) {
        throw InputError(fmt::format("'{}' is not FORMAT:PATH, such as junit:tests.xml", text));
    }
    return {text.substr(0, colon), text.substr(colon + 1)};
}

Writer::Writer(const Options& options) {
    using namespace results;
    Sink standard{make_format(options.format, options), Output()};
    std::vector<std::unique_ptr<Format>> wanted;
    std::vector<std::string> paths;
    for (const OutputFile& file : options.outputs) {
        wanted.push_back(make_format(file.format, options));
        paths.push_back(file.path);
        if (are_one_file(file.path, "/dev/stdout")) {
            throw InputError(fmt::format("{} is both an output and stdout", file.path));
        }
    }
    std::vector<Output> files = Output::create(paths, options.input_files);
    for (std::size_t index = 0; index < files.size(); ++index) {
        sinks_.push_back({std::move(wanted[index]), std::move(files[index])});
    }
    // Last, because a pipe can keep a write waiting.
    sinks_.push_back(std::move(standard));
}

void Writer::for_each_sink(const std::function<void(Sink&)>& write) {
    for (auto sink = sinks_.begin(); sink != sinks_.end();) {
        try {
            write(*sink);
            ++sink;
        } catch (const std::system_error&) {
            if (!failure_) failure_ = std::current_exception();
            sink = sinks_.erase(sink);
        }
    }
}

void Writer::begin(const results::Run& run) {
    for_each_sink([&](Sink& sink) { sink.format->begin(run, sink.output); });
}

void Writer::add(const results::Record& record) {
    for_each_sink([&](Sink& sink) { sink.format->add(record, sink.output); });
}

void Writer::finish(const results::Summary& summary) {
    for_each_sink([&](Sink& sink) {
        sink.format->finish(summary, sink.output);
        sink.output.close();
    });
}

void Writer::throw_if_failed() const {
    if (failure_) std::rethrow_exception(failure_);
}

}  // namespace benchrvv
