// The table that ends a run. That of a project has one row for each kernel.
#pragma once

#include <string>

#include "driver/results/record/run.hpp"
#include "driver/results/table/entries.hpp"

namespace benchrvv::results {

class Overview {
public:
    void add(const Record& record);
    /// With `in_detail`, the table of each kernel's cases follows that of a project.
    [[nodiscard]] std::string draw(const Run& run, bool in_detail) const;

private:
    /// In the order of the run. Outside a project there is one, without a name.
    Named<Entries> kernels_;
};

}  // namespace benchrvv::results
