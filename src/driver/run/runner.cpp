#include "driver/run/runner.hpp"

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <exception>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "driver/debug/dump.hpp"
#include "driver/message.hpp"
#include "driver/run/advice.hpp"
#include "driver/run/bench.hpp"
#include "driver/run/other_shards.hpp"
#include "driver/run/records.hpp"
#include "driver/run/reporter.hpp"
#include "driver/run/run_record.hpp"
#include "driver/run/shard.hpp"
#include "driver/shell.hpp"

namespace benchrvv {
namespace {

// Behind one slow case, no more than this many finished ones wait in memory.
constexpr std::int64_t max_cases_ahead = 1024;
// A longer run is not worth repeating to find the range that would pass.
constexpr std::int64_t most_cases_to_repeat = 2500;

/// Hands cases to the workers, and their records to the reporter in the order of the cases.
class Dispatcher {
public:
    Dispatcher(const Setup& setup, CaseCursor cursor, Reporter& reporter)
        : setup_(setup), cursor_(std::move(cursor)), reporter_(reporter) {}

    /// Runs cases on the calling thread until there are none left.
    void work(Bench& bench) {
        try {
            while (const auto next = take()) {
                const auto& [turn, test_case] = *next;
                deliver(turn, complete_records(setup_, test_case, bench.run(test_case)));
            }
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            error_ = std::current_exception();
            stop();
        }
    }

    /// None if the run has stopped early, since then their cases may not have come yet.
    std::set<std::string> idle_kernels() {
        const std::scoped_lock lock(mutex_);
        return stopped_ ? std::set<std::string>() : reporter_.idle_kernels();
    }

    /// Works out the advice for a run that has ended. That may take `cases` through it again.
    void advise(const std::function<CaseCursor()>& cases) {
        std::unique_lock lock(mutex_);
        if (stopped_ || reported_ > most_cases_to_repeat) return;
        // A signal may close the results meanwhile.
        lock.unlock();
        std::optional<results::Advice> advice = advisor_.advise(setup_, cases);
        lock.lock();
        advice_ = std::move(advice);
    }

    /// Closes the results, once, whichever of the run's end and a signal comes first.
    std::optional<int> finish(bool by_signal, const std::set<std::string>& used_elsewhere = {}) {
        const std::scoped_lock lock(mutex_);
        if (std::exchange(finished_, true)) return {};
        stop();
        if (!advice_) advice_ = advisor_.advise(setup_);
        std::vector<results::Advice> advice;
        if (advice_) advice.push_back(*advice_);
        const int status = reporter_.finish(by_signal || error_, used_elsewhere, advice);
        if (error_) std::rethrow_exception(error_);
        return status;
    }

private:
    void stop() {
        stopped_ = true;
        advanced_.notify_all();
    }

    std::optional<std::pair<std::int64_t, Case>> take() {
        std::unique_lock lock(mutex_);
        advanced_.wait(lock, [&] { return stopped_ || taken_ - reported_ < max_cases_ahead; });
        auto test_case = stopped_ ? std::nullopt : cursor_();
        if (!test_case) return {};
        // The text format has these lines itself, each before its result.
        if (setup_.options.verbosity > 0 && setup_.options.format != "text") {
            tell("run: {}", shell_line(test_case->words));
        }
        return std::pair(taken_++, std::move(*test_case));
    }

    void deliver(std::int64_t turn, std::vector<Result> records) {
        const std::scoped_lock lock(mutex_);
        waiting_.emplace(turn, std::move(records));
        while (!stopped_ && waiting_.contains(reported_)) {
            std::vector<Result> due = std::move(waiting_.extract(reported_++).mapped());
            for (const Result& result : due) advisor_.add(result);
            reporter_.add({std::move_iterator(due.begin()), std::move_iterator(due.end())});
            if (reporter_.wants_to_stop()) stop();
        }
        advanced_.notify_all();
    }

    const Setup& setup_;
    CaseCursor cursor_;
    Reporter& reporter_;
    Advisor advisor_;
    std::optional<results::Advice> advice_;
    std::mutex mutex_;
    std::condition_variable advanced_;
    std::map<std::int64_t, std::vector<Result>> waiting_;
    std::int64_t taken_ = 0;
    std::int64_t reported_ = 0;
    bool stopped_ = false;
    bool finished_ = false;
    std::exception_ptr error_;
};

/// While it lives, SIGINT, SIGTERM and SIGHUP close the results properly and then end the program
/// at once, without waiting for a long case. The backends die with it.
class InterruptWatch {
public:
    /// Call this before the first byte of the results, and before starting any thread.
    InterruptWatch() {
        sigemptyset(&signals_);
        sigaddset(&signals_, SIGINT);
        sigaddset(&signals_, SIGTERM);
        // `nohup` asks for it to be ignored, but a blocked signal would be delivered all the same.
        struct sigaction hangup{};
        sigaction(SIGHUP, nullptr, &hangup);
        if (hangup.sa_handler != SIG_IGN) sigaddset(&signals_, SIGHUP);
        pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
    }

    /// The watch ends with the thread that it returns.
    [[nodiscard]] std::jthread start(Dispatcher& dispatcher) const {
        return std::jthread([this, &dispatcher](const std::stop_token& token) {
            const std::stop_callback wake(token,
                                          [self = pthread_self()] { pthread_kill(self, SIGINT); });
            int signal = 0;
            sigwait(&signals_, &signal);
            try {
                if (!dispatcher.finish(true)) return;
            } catch (const std::exception& error) {
                tell("benchrvv: {}", error.what());
            }
            std::_Exit(128 + signal);
        });
    }

private:
    sigset_t signals_{};
};

/// Shards may share a folder, so the cases of the other shards of this batch stay.
void remove_stale_dumps(const Suite& request) {
    std::map<std::int64_t, std::string> of_others;
    if (const Shard shard = request.options.shard; shard.count > 1) {
        for (const CaseCursor all = request.cases(); const auto test_case = all();) {
            of_others[test_case->index] = shell_line(test_case->words);
        }
        for (const CaseCursor ours = shard_of(request.cases(), shard);
             const auto test_case = ours();) {
            of_others.erase(test_case->index);
        }
    }
    clear_dump_folder(request.options.dump_directory, of_others, request.options.input_files);
}

}  // namespace

int run_request(const Suite& request, const std::vector<std::string>& command) {
    const Options& options = request.options;
    const Setup setup = make_setup(request, command);
    if (!options.dump_directory.empty()) create_dump_folder(options.dump_directory);
    MemoryBudget budget;
    Bench first_bench(setup, budget);

    results::Run run = describe_run(setup, first_bench.start());
    run.total_cases = request.case_count;
    std::int64_t case_count = request.case_count;
    if (options.shard.count > 1) {
        const ShardSurvey survey = survey_shard(request);
        run.shard = options.shard;
        run.selection = survey.selection;
        run.options = options.shared_by_shards;
        case_count = survey.cases;
    }

    const InterruptWatch interrupts;
    Reporter reporter(options, run, case_count);
    if (!options.dump_directory.empty()) remove_stale_dumps(request);
    Dispatcher dispatcher(setup, shard_of(request.cases(), options.shard), reporter);
    const std::jthread watcher = interrupts.start(dispatcher);
    {
        std::vector<std::jthread> workers;
        for (int job = 1; job < std::min<std::int64_t>(job_count(options), case_count); ++job) {
            workers.emplace_back([&] {
                Bench bench(setup, budget);
                dispatcher.work(bench);
            });
        }
        dispatcher.work(first_bench);
    }
    if (!options.gdb) dispatcher.advise([&] { return shard_of(request.cases(), options.shard); });
    std::set<std::string> used_elsewhere;
    if (const auto idle = dispatcher.idle_kernels(); options.shard.count > 1 && !idle.empty()) {
        used_elsewhere = used_in_any_shard(idle, setup, request);
    }
    return dispatcher.finish(false, used_elsewhere).value_or(1);
}

}  // namespace benchrvv
