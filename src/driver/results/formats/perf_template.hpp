// benchdnn's `--perf-template`: text with `%key%` fields, or the name `def` or `csv`.
#pragma once

#include <string>
#include <string_view>

#include "driver/results/record.hpp"

namespace benchrvv::results {

/// Throws InputError for an unknown key or a `%` without its partner.
void check_perf_template(std::string_view text);

/// The two lines that precede the first perf line.
std::string perf_header(const Record& record);

/// `problem` is the value of `%prb%`.
std::string perf_line(const Record& record, std::string_view problem);

}  // namespace benchrvv::results
