#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "backend/clock.hpp"
#include "driver/json.hpp"
#include "driver/results/writer.hpp"
#include "driver/run/progress.hpp"

namespace benchrvv {

/// Takes the records in order. Writes them out, counts them, and keeps the user informed on stderr.
class Reporter {
public:
    Reporter(const Options& options, const Json& run, std::int64_t case_count);

    /// Takes the records of one case.
    void add(const std::vector<Json>& records);
    /// Closes the outputs and gives the exit status.
    int finish(bool interrupted);

    [[nodiscard]] bool has_failure() const { return failed_ > 0; }

private:
    void count(const Json& record);
    void tell(const std::string& message);

    std::unique_ptr<Writer> writer_;
    Progress progress_;
    std::int64_t case_count_;
    Stopwatch stopwatch_;
    bool shares_terminal_;
    /// JSON leaves the cursor after its last record, where a message must not start.
    bool ends_mid_line_;
    bool mid_line_ = false;
    std::int64_t cases_done_ = 0;
    std::int64_t records_ = 0;
    std::int64_t passed_ = 0;
    std::int64_t failed_ = 0;
    std::int64_t skipped_ = 0;
    std::int64_t listed_ = 0;
    std::int64_t weak_passes_ = 0;
    std::int64_t disturbed_ = 0;
    std::int64_t expected_failures_ = 0;
    std::int64_t unexpected_passes_ = 0;
    std::string why_none_ran_ =
        "none was selected (a --match sees a case without its default options)";
};

}  // namespace benchrvv
