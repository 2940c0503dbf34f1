// Hands the cases of all suites to the workers, and their records to the reporter in order.
#pragma once

#include <condition_variable>
#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>

#include "driver/run/advice.hpp"
#include "driver/run/bench.hpp"
#include "driver/run/reporter.hpp"

namespace benchrvv {

class Dispatcher {
public:
    Dispatcher(const Setups& setups, CaseCursor cursor, int jobs, Reporter& reporter);

    /// Runs cases on the calling thread until there are none left. It keeps the backends of one
    /// suite at a time, beginning with those of `bench` if there is one.
    void work(std::unique_ptr<Bench> bench, MemoryBudget& budget);

    /// None if the run has stopped early, since then their cases may not have come yet.
    std::set<std::string> idle_kernels();

    /// Works out the advice for a run that has ended, which may take some suites through it again.
    void advise();
    void note_unreached(std::optional<std::vector<std::string>> lines);

    /// Closes the results, once, whichever of the run's end and a signal comes first.
    std::optional<int> finish(bool by_signal, const std::set<std::string>& used_elsewhere = {});

private:
    /// Neighbouring cases of one suite.
    struct Share {
        std::int64_t first_turn = 0;
        std::vector<Case> cases;
    };

    Share take();
    /// False once the run has been stopped.
    bool deliver(std::int64_t turn, std::size_t suite, std::vector<Result> results);
    [[nodiscard]] std::vector<results::Advice> advice(bool may_run) const;
    void stop();

    const Setups& setups_;
    CaseCursor cursor_;
    std::optional<Case> next_;
    int jobs_;
    Reporter& reporter_;
    /// One for each suite.
    std::vector<Advisor> advisors_;
    std::optional<std::vector<results::Advice>> advice_;
    std::mutex mutex_;
    std::condition_variable advanced_;
    /// By turn: the suite and the results of the cases that ended before an earlier one.
    std::map<std::int64_t, std::pair<std::size_t, std::vector<Result>>> waiting_;
    std::int64_t taken_ = 0;
    std::int64_t reported_ = 0;
    bool stopped_ = false;
    bool finished_ = false;
    std::exception_ptr error_;
};

}  // namespace benchrvv
