// What a check leaves for people to look at: the dump, and the outputs in the record. They show the
// first call, or else a call that failed.
#pragma once

#include <optional>

#include "driver/debug/dump.hpp"
#include "driver/run/trial.hpp"

namespace benchrvv {

/// Each `variant` is the number of the set of data that is in `job.memory`.
class Evidence {
public:
    explicit Evidence(const Job& job) : job_(&job) {}

    /// Dumps the inputs and what is expected of them, if `--dump` asks for that.
    void start_dump(int variant);
    /// The first failure of a case starts the dump anew, with its own data.
    void note_failure(int variant);
    /// Keeps what the last call wrote.
    void keep(int variant, Result& result) const;

private:
    const Job* job_;
    std::optional<Dump> dump_;
    int dumped_variant_ = -1;
    bool has_failed_ = false;
};

}  // namespace benchrvv
