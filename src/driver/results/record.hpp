// One case on one backend and target, as every output format and `compare` see it.
// docs/result.schema.json describes the members; record/ has a file for each section.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <benchrvv/names.hpp>

#include "driver/results/model.hpp"
#include "driver/results/record/accuracy.hpp"
#include "driver/results/record/against.hpp"
#include "driver/results/record/check.hpp"
#include "driver/results/record/time.hpp"

namespace benchrvv {

#define BENCHRVV_STATUSES(X) X(passed) X(failed) X(crashed) X(timeout) X(skipped) X(listed)
BENCHRVV_NAMED_ENUM(RecordStatus, BENCHRVV_STATUSES);

void to_json(Json& json, RecordStatus status);
void from_json(const Json& json, RecordStatus& status);

}  // namespace benchrvv

namespace benchrvv::results {

inline constexpr int schema_version = 1;

struct Record {
    std::int64_t index = 0;
    std::string driver;
    /// The document's `case`: the arguments from `--DRIVER` on.
    std::string arguments;
    std::string name;
    /// The value of every option of the driver, and `desc`.
    Fields parameters;
    /// The options that change from case to case of the sweep that this case is from.
    std::vector<std::string> varied;
    std::string perf_template;
    /// Absent for a case that is invalid. Then the bytes are not stored either.
    std::optional<std::int64_t> elements;
    std::int64_t bytes_read = 0;
    std::int64_t bytes_written = 0;

    /// Its name in the project, if the run is of one.
    std::string kernel;
    std::string backend;
    std::string implementation;
    int vlen = 0;
    /// The modelled core; empty outside mode M.
    std::string cpu;

    RecordStatus status = RecordStatus::passed;
    std::string reason;
    /// Why a pass says nothing about the values; empty when they were checked.
    std::string unchecked;
    /// The name of a `FailureKind`, of this release or another.
    std::string failure;
    std::string repro;
    std::string shrunk;
    bool expected_failure = false;

    double duration_ms = 0;
    double prepare_ns = 0;
    /// With `-v`: how the kernel says that it works, as lines for a person to read.
    std::vector<std::string> plan;
    std::optional<Check> check;
    std::optional<Against> against;
    std::optional<Time> reference_time;
    std::optional<Time> time;
    std::optional<Model> model;
    std::optional<Accuracy> accuracy;
    /// What the backend wrote, for a case with inline values.
    Named<std::vector<double>> outputs;

    /// The JSON that `merge` read. It is written again as it is, so that the members of a later
    /// release are not lost.
    std::string as_stored;

    [[nodiscard]] bool passed() const { return status == RecordStatus::passed; }
    [[nodiscard]] bool failed() const;
    [[nodiscard]] bool is_slower() const { return passed() && against && against->is_slower; }
    [[nodiscard]] bool did_not_build() const { return failure == "build_failed"; }
    [[nodiscard]] std::int64_t bytes() const { return bytes_read + bytes_written; }
    /// The largest error that a check or a sweep of the accuracy found.
    [[nodiscard]] std::optional<double> max_ulp() const;
    /// The backend without its kernel's name: `LMUL=4`, `rvv`, or nothing for the kernel as it is.
    [[nodiscard]] std::string variant() const;
    /// What is tested, by a name that nothing else in the run has: the kernel and its variant, or
    /// outside a project the backend.
    [[nodiscard]] std::string subject() const;
    /// What the case ran on, without the backend: the modelled core, or else the VLEN.
    [[nodiscard]] std::string processor() const;
    /// Equal for records of one problem, however it was spelt or named.
    [[nodiscard]] std::string identity() const;
    /// The case, the subject and the processor. Only a repeated case shares it with another record.
    [[nodiscard]] std::string label() const;
};

void to_json(Json& json, const Record& record);
void from_json(const Json& json, Record& record);

}  // namespace benchrvv::results
