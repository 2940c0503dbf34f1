#pragma once

#include <string>

#include "driver/results/record.hpp"

namespace benchrvv::results {

/// The wrong values of several records, as if one check had found them all.
class MismatchTally {
public:
    /// `descriptor` goes before the record's examples, to say which case has them.
    void add(const Record& record, const std::string& descriptor);
    /// The worst of each kind, and the worst errors.
    [[nodiscard]] std::string describe() const;

private:
    Check sum_;
};

}  // namespace benchrvv::results
