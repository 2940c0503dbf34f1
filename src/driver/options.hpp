// The options that hold for all the cases of a suite.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "driver/case.hpp"
#include "driver/sizes.hpp"
#include "driver/source/options.hpp"

namespace benchrvv {

enum class Mode : std::uint8_t {
    check,           ///< C
    time,            ///< P, and F and S, which only change the time limits
    check_and_time,  ///< CP
    model,           ///< M
    accuracy,        ///< A
    list,            ///< L
    initialize,      ///< I: prepare the kernel only
    run,             ///< R: call it once, unchecked
    bitwise,         ///< B: call it twice and compare the bits
};

enum class Tolerance : std::uint8_t {
    strict,    ///< docs/numerics.md, on data that hunts for faults
    tight,     ///< the same, but a long sum must not drift
    benchdnn,  ///< no tighter than benchdnn, on tame data
};

inline constexpr std::array<std::string_view, 3> tolerance_names{"strict", "tight", "benchdnn"};

enum class ModelSource : std::uint8_t { measured, llvm };

/// `--output=FORMAT:PATH`
struct OutputFile {
    std::string format;
    std::string path;
};

struct Shard {
    int index = 1;
    int count = 1;
};

/// A case of an `--expect-fail` file.
struct KnownFailure {
    std::string identity;
    /// The kinds of failure that are excused; empty for any.
    std::vector<std::string> kinds;
    /// Patterns for the kernels of a project that it holds for; empty for all.
    std::vector<std::string> kernels;
};

struct Options {
    Mode mode = Mode::check;
    std::vector<std::string> backends{"rvv"};
    SourceOptions source;
    /// The sizes that a sweep keeps to.
    SizeLimits sizes;
    /// The folder that the programs are taken from in place of a build, and one to copy them to.
    std::string programs;
    std::string save_programs;
    /// A batch file had `--project`, which only the command line can follow.
    bool names_project = false;
    /// The git revision that is built and run beside the sources; empty for none.
    std::string against;
    /// The least slowdown against it that fails the run, as a share.
    double threshold = 0.05;
    /// Whether the cases are the sweep of `--source`, which runs at every VLEN.
    bool standard_sweep = false;
    /// Empty unless the user gave some.
    std::vector<int> vlens;
    std::vector<std::string> cpus;
    /// Empty for the extensions of each core, or else those that a backend declares.
    std::string isa;
    /// When absent, the measured model for the cores that it knows.
    std::optional<ModelSource> model;
    int threads = 1;
    /// 0 is one for each core.
    int jobs = 0;
    std::uint64_t seed = 0;
    Tolerance tolerance = Tolerance::strict;
    /// Elements between a page boundary and the start of each buffer.
    std::optional<std::int64_t> offset;
    /// Seconds for one request to a backend; by default it grows with the size of the case.
    std::optional<double> timeout;
    int verbosity = 0;

    std::int64_t start = 0;
    Shard shard;
    bool fail_fast = false;
    /// Whether a skipped case fails the run.
    bool strict = false;
    std::vector<KnownFailure> expected_failures;
    bool check_reference_implementation = false;
    bool check_memory = true;
    ImplementationFilter global_filter;

    double max_milliseconds = 200;
    /// The number of samples; 0 leaves it to `max_milliseconds`.
    std::int64_t fixed_samples = 0;
    /// How many times its time limit a case may wait for a calm core, on average.
    std::optional<int> patience;
    bool warm_up = true;
    bool cold_cache = false;
    /// The CPUs that a backend may run on; empty for any.
    std::vector<int> pinned_cpus;

    /// The most inputs that mode A feeds a function; 0 for all of them.
    std::int64_t points = std::int64_t{1} << 22;
    bool shrink = false;
    std::string dump_directory;
    bool gdb = false;

    /// The options that shards must share, as they were typed: see `must_match_in_shards`.
    std::vector<std::pair<std::string, std::string>> shared_by_shards;

    std::string format = "json";
    std::vector<OutputFile> outputs;
    /// The files that the command reads, which no output may replace.
    std::vector<std::string> input_files;
    /// benchdnn's `--summary`: whether text output ends with the failures and the implementations.
    bool summarize_failures = true;
    bool summarize_implementations = true;
};

}  // namespace benchrvv
