#include "driver/results/never_ran.hpp"

#include <set>

namespace benchrvv::results {
namespace {

bool is_built_in(const std::string& backend) {
    return backend == "rvv" || backend == "scalar" || backend == "copy" || backend == "onednn" ||
           backend == "reference";
}

}  // namespace

void BackendTally::count(const Record& record) {
    if (record.backend.empty()) return;
    Tally& tally = subjects_[record.subject()];
    tally.summary.count(record);
    tally.kernel = record.kernel;
    // A library may well have a kernel that it calls `copy`.
    if (is_built_in(record.variant())) tally.built_in = record.backend;
}

std::map<std::string, Reasons> BackendTally::never_ran() const {
    std::set<std::string> with_users_code;
    for (const auto& [subject, tally] : subjects_) {
        if (tally.built_in.empty()) with_users_code.insert(tally.kernel);
    }
    std::map<std::string, Reasons> idle;
    for (const auto& [subject, tally] : subjects_) {
        const bool is_for_comparison =
            tally.built_in == "copy" ||
            (!tally.built_in.empty() && with_users_code.contains(tally.kernel));
        if (tally.summary.none_ran() && !is_for_comparison)
            idle[subject] = tally.summary.skip_reasons;
    }
    return idle;
}

}  // namespace benchrvv::results
