// The run-wide options whose values have a grammar of their own.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "driver/options.hpp"

namespace benchrvv::cli {

inline constexpr std::array<std::string_view, 11> mode_names{"C", "P", "CP", "M", "A", "L",
                                                             "I", "R", "B",  "F", "S"};

void set_mode(Options& options, std::string_view text);
void set_backends(Options& options, std::string_view text);
void set_vlens(Options& options, std::string_view text);
void set_cpus(Options& options, std::string_view text);
void set_threshold(Options& options, std::string_view text);
void set_timeout(Options& options, std::string_view text);
void set_shard(Options& options, std::string_view text);
void set_time_limit(Options& options, std::string_view text);
void set_cold_cache(Options& options, std::string_view text);
void set_pinned_cpus(Options& options, std::string_view text);
void set_points(Options& options, std::string_view text);
void add_output(Options& options, std::string_view text);
void set_summary(Options& options, std::string_view text);
void check_engine(Options& options, std::string_view text);

std::vector<std::string> parse_failure_kinds(std::string_view text);
std::string parse_format(std::string_view text);
/// The value of `--impl`, or with `skip` of `--skip-impl`.
ImplementationFilter parse_filter(std::string_view text, bool skip);

}  // namespace benchrvv::cli
