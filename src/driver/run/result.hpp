#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "driver/check/errors.hpp"
#include "driver/process/failure.hpp"
#include "driver/results/record.hpp"
#include "driver/run/setup.hpp"

namespace benchrvv {

/// The record of one case on one target while the case runs. Each step fills in its own section,
/// and `complete_records` adds the rest.
struct Result : results::Record {
    explicit Result(const Target& where) : target(&where) {
        backend = where.backend;
        vlen = where.vlen;
        cpu = where.core.name;
    }
    /// For a case that is only listed.
    Result() { status = RecordStatus::listed; }

    [[nodiscard]] std::int64_t calls_per_sample() const {
        return time ? time->calls_per_sample : 1;
    }

    void skip(std::string why) {
        status = RecordStatus::skipped;
        reason = std::move(why);
    }

    void fail(const Failure& cause) {
        status = cause.ended_backend() ? RecordStatus::crashed : RecordStatus::failed;
        if (cause.kind() == FailureKind::hang) status = RecordStatus::timeout;
        failure = name_of(cause.kind());
        reason = cause.what();
    }

    /// Records the errors of a check that found wrong values.
    void explain_wrong_values(const Errors& errors) {
        if (check) errors.report(*check);
        need.add(errors.need);
    }

    /// What a contract would have to allow for the case to pass.
    Need need;
    /// Null for a case that is only listed.
    const Target* target = nullptr;
};

}  // namespace benchrvv
