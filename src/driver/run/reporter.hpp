#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "backend/clock.hpp"
#include "driver/results/changes.hpp"
#include "driver/results/failures.hpp"
#include "driver/results/never_ran.hpp"
#include "driver/results/table/overview.hpp"
#include "driver/results/writer.hpp"
#include "driver/run/progress.hpp"
#include "driver/run/streams.hpp"

namespace benchrvv {

/// Takes the records in order. Writes them out, counts them, and keeps the user informed on stderr.
class Reporter {
public:
    Reporter(const Options& options, results::Run run, std::int64_t case_count);

    /// Takes the records of one case.
    void add(const std::vector<results::Record>& records);
    void note_unreached(std::optional<std::vector<std::string>> lines) {
        summary_.unreached = std::move(lines);
    }
    /// Closes the outputs and gives the exit status. Throws if one of them could not be written.
    /// The kernels in `used_elsewhere` have cases in other shards, so they need none here.
    int finish(bool interrupted, const std::set<std::string>& used_elsewhere,
               std::vector<results::Advice> advice);

    /// The kernels under test that have skipped every case so far.
    [[nodiscard]] std::set<std::string> idle_kernels() const;

    /// After a failed write, or a failed case with `--fail-fast`.
    [[nodiscard]] bool wants_to_stop() const;

private:
    void remark_on(const results::Record& record);
    [[nodiscard]] std::string for_stderr(const std::string& lines) const;
    void say(const std::string& lines);
    void show_table() const;
    void sum_up() const;

    results::Run run_;
    results::Summary summary_;
    results::BackendTally backends_;
    Streams streams_;
    Writer writer_;
    Progress progress_;
    std::int64_t case_count_;
    Stopwatch stopwatch_;
    bool fails_fast_;
    /// What stdout shows a person is not said again on stderr.
    bool stdout_shows_failures_;
    bool stdout_shows_counts_;
    results::Failures failures_;
    results::Changes changes_;
    /// Messages that wait for the end of stdout, so as not to land in the middle of it.
    std::string held_back_;
    /// For the table that ends a short run on a terminal.
    std::optional<results::Overview> overview_;
    std::int64_t cases_done_ = 0;
    std::int64_t weak_passes_ = 0;
    std::int64_t disturbed_ = 0;
};

}  // namespace benchrvv
