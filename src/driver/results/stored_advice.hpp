#pragma once

#include <map>
#include <optional>
#include <string>

#include "driver/contract.hpp"
#include "driver/results/record.hpp"
#include "driver/results/record/summary.hpp"

namespace benchrvv::results {

/// The advice that stored records still allow: an `--accept` that covers what each needs. It has no
/// range, since only running the cases can show that one works.
class StoredAdvice {
public:
    void add(const Record& record);
    /// Nothing unless it passes all the records that failed.
    [[nodiscard]] std::optional<Advice> advice() const;

private:
    Acceptance acceptance_;
    /// For each backend, whether it has failed.
    std::map<std::string, bool> backends_;
    bool is_beyond_ = false;
};

}  // namespace benchrvv::results
