// The result document as plain structures, for the code that formats and compares results.
// docs/results.md describes the fields.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <benchrvv/names.hpp>

#include "driver/json.hpp"
#include "driver/options.hpp"

namespace benchrvv {

#define BENCHRVV_STATUSES(X) X(passed) X(failed) X(crashed) X(timeout) X(skipped) X(listed)
BENCHRVV_NAMED_ENUM(RecordStatus, BENCHRVV_STATUSES);

}  // namespace benchrvv

namespace benchrvv::results {

inline constexpr int schema_version = 1;

/// Names and values, as text, in the order of the document.
using Fields = std::vector<std::pair<std::string, std::string>>;

/// The value of `name`, or an empty text.
std::string field(const Fields& fields, std::string_view name);

struct Run {
    std::string version;
    std::string command;
    std::string started;
    std::string mode;
    std::string tolerance;
    std::uint64_t seed = 0;
    int threads = 1;
    std::optional<std::int64_t> offset;
    bool cold_cache = false;
    std::vector<int> pinned_cpus;
    Shard shard;
    /// In all shards together.
    std::int64_t total_cases = 0;
    Fields machine;

    /// Whether a pass here shows that a failure of `earlier` is gone. One that was only timed does
    /// not.
    bool can_clear(const Run& earlier) const;
};

struct WrongValue {
    std::string tensor;
    std::int64_t index = 0;
    std::vector<std::int64_t> coordinates;
    Fields inputs;
    double low = 0;
    double high = 0;
    double got = 0;
    double ulp = 0;
};

struct Check {
    std::int64_t compared = 0;
    std::int64_t mismatches = 0;
    double max_ulp = 0;
    bool constant_output = false;
    std::vector<WrongValue> first_mismatches;
};

/// A core counts as disturbed when `loop_cycles` is more than this times the least seen. Below it
/// lies a core that is only waking up, which a kernel that needs more speed soon changes.
inline constexpr double calm_margin = 1.55;

struct Time {
    bool emulated = false;
    std::int64_t calls_per_sample = 1;
    double min_ns = 0;
    double median_ns = 0;
    double mean_ns = 0;
    double max_ns = 0;
    /// Never empty: a lone time is its own sample.
    std::vector<double> samples_ns;
    /// The CPU's clock at each sample; empty if it was not measured.
    std::vector<double> samples_ghz;
    /// Of a tight loop beside the samples: more than usual on a disturbed core.
    std::optional<double> loop_cycles;
    std::optional<double> least_loop_cycles;
    std::optional<double> cycles;
    std::optional<double> instructions;
};

struct Model {
    double instructions = 0;
    /// Absent without llvm-mca.
    std::optional<double> cycles;
};

struct Record {
    std::int64_t index = 0;
    std::string driver;
    /// The document's `case`: the arguments from `--DRIVER` on.
    std::string arguments;
    std::string name;
    Fields parameters;
    std::string perf_template;
    std::string backend;
    std::string implementation;
    int vlen = 0;
    /// The modelled core; empty outside mode M.
    std::string cpu;
    std::int64_t elements = 0;
    std::int64_t bytes_read = 0;
    std::int64_t bytes_written = 0;
    RecordStatus status = RecordStatus::listed;
    std::string reason;
    std::string failure;
    bool expected_failure = false;
    std::string repro;
    double duration_ms = 0;
    double prepare_ns = 0;
    double reference_ns = 0;
    std::optional<Check> check;
    std::optional<Time> time;
    std::optional<Model> model;
    /// The largest error that a check or a sweep of the accuracy found.
    std::optional<double> max_ulp;
    /// Everything in `model`, `accuracy` and `outputs`, named by its path, for people to read.
    Fields details;

    bool failed() const;
    std::int64_t bytes() const { return bytes_read + bytes_written; }
    /// What the case ran on, without the backend: the modelled core, or else the VLEN.
    std::string target() const;
    /// The arguments without the descriptor's name, which does not change what a case is.
    std::string identity() const;
    /// The case, the backend and the target. Only a repeated case shares it with another record.
    std::string label() const;
};

struct Summary {
    std::int64_t cases = 0;
    std::int64_t passed = 0;
    std::int64_t failed = 0;
    std::int64_t skipped = 0;
    std::int64_t listed = 0;
    bool interrupted = false;
    double seconds = 0;
};

/// These throw what nlohmann's accessors throw when a field is missing or of the wrong type.
Run to_run(const Json& json);
Record to_record(const Json& json);
Summary to_summary(const Json& json);

/// One line of JSON, with U+FFFD in place of bytes that are not UTF-8.
std::string to_line(const Json& value);
/// The same for a string, with its quotes.
std::string json_string(std::string_view text);
/// The text with the same replacement.
std::string valid_utf8(std::string_view text);

}  // namespace benchrvv::results
