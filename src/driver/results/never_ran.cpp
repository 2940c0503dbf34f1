#include "driver/results/never_ran.hpp"

#include <algorithm>
#include <ranges>

namespace benchrvv::results {
namespace {

bool is_built_in(const std::string& backend) {
    return backend == "rvv" || backend == "scalar" || backend == "copy" || backend == "onednn";
}

}  // namespace

void BackendTally::count(const Record& record) {
    if (!record.backend.empty()) backends_[record.backend].count(record);
}

std::map<std::string, Reasons> BackendTally::never_ran() const {
    const bool has_users_kernel = !std::ranges::all_of(std::views::keys(backends_), is_built_in);
    std::map<std::string, Reasons> idle;
    for (const auto& [backend, summary] : backends_) {
        const bool is_for_comparison = has_users_kernel ? is_built_in(backend) : backend == "copy";
        if (summary.none_ran() && !is_for_comparison) idle[backend] = summary.skip_reasons;
    }
    return idle;
}

}  // namespace benchrvv::results
