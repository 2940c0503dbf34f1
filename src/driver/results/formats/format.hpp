// The output formats. Each turns the records of a run into text, piece by piece.
#pragma once

#include <memory>

#include "driver/options.hpp"
#include "driver/results/output.hpp"
#include "driver/results/record.hpp"
#include "driver/results/record/run.hpp"
#include "driver/results/record/summary.hpp"

namespace benchrvv::results {

class Format {
public:
    virtual ~Format() = default;
    virtual void begin(const Run& run, Output& output) = 0;
    virtual void add(const Record& record, Output& output) = 0;
    virtual void finish(const Summary& summary, Output& output) = 0;
};

std::unique_ptr<Format> json_format();
std::unique_ptr<Format> text_format(const Options& options);
std::unique_ptr<Format> table_format(const Options& options);
std::unique_ptr<Format> junit_format();
std::unique_ptr<Format> csv_format();
/// One row for each case, with its median, or else one for each sample.
std::unique_ptr<Format> google_benchmark_format(bool every_sample);

}  // namespace benchrvv::results
