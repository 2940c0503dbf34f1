#include "driver/run/verdicts.hpp"

#include <limits>

#include <fmt/format.h>

namespace benchrvv {
namespace {

constexpr int verbosity_of_every_mismatch = 10;

}  // namespace

CompareSettings settings_for(const Job& job, const Staging& staging) {
    CompareSettings settings{job.options.tolerance, staging.poison(), job.test_case.contract,
                             job.test_case.oracle};
    if (job.options.verbosity >= verbosity_of_every_mismatch) {
        settings.mismatches_to_keep = std::numeric_limits<std::size_t>::max();
    }
    return settings;
}

const Check& Verdicts::judge(const Staging& staging, const CallAgain& again) {
    TensorMemory& memory = job_->memory;
    memory.inspect();
    fingerprint_ = memory.fingerprint();
    if (const auto known = by_fingerprint_.find(fingerprint_); known != by_fingerprint_.end()) {
        return known->second;
    }

    const CompareSettings settings = settings_for(*job_, staging);
    Untouched untouched;
    Check check =
        compare_outputs(*problem_, memory.inputs(), memory.outputs(), settings, &untouched);
    if (check.unwritten > 0 && again) {
        Staging other = staging;
        other.other_poison = !staging.other_poison;
        again(other);
        check.unwritten -= untouched.count_written(*problem_, memory.outputs(), other.poison());
    } else if (check.unwritten < check.mismatches || check.mismatches == 0) {
        // A few values equal the poison by chance.
        check.unwritten = 0;
    }
    return by_fingerprint_[fingerprint_] = std::move(check);
}

const Errors& Verdicts::errors(const Staging& staging) {
    const auto [entry, is_new] = errors_.try_emplace(fingerprint_);
    if (is_new) {
        entry->second = Errors::of(*problem_, job_->memory.inputs(), job_->memory.outputs(),
                                   settings_for(*job_, staging));
    }
    return entry->second;
}

void Verdicts::require_right(const Staging& staging, Result& result, const CallAgain& again) {
    const Check& check = judge(staging, again);
    const std::optional<Failure> fault = fault_in(check);
    if (!fault) return;
    result.check = check;
    if (fault->kind() == FailureKind::wrong_value) result.explain_wrong_values(errors(staging));
    throw Failure(*fault);
}

std::optional<Failure> fault_in(const Check& check) {
    const auto besides = [&](std::int64_t wrong) {
        return wrong > 0 ? fmt::format(", and {} values are wrong", wrong) : "";
    };
    if (check.unwritten > 0) {
        return Failure(FailureKind::unwritten_output,
                       fmt::format("{} of {} values were never written{}", check.unwritten,
                                   check.compared, besides(check.mismatches - check.unwritten)));
    }
    if (check.dirty_padding > 0) {
        return Failure(FailureKind::dirty_padding,
                       fmt::format("{} elements of padding are not zero{}", check.dirty_padding,
                                   besides(check.mismatches)));
    }
    if (check.mismatches == 0) return std::nullopt;
    return Failure(FailureKind::wrong_value,
                   fmt::format("{} of {} values are wrong", check.mismatches, check.compared));
}

}  // namespace benchrvv
