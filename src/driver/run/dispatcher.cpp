#include "driver/run/dispatcher.hpp"

#include <iterator>
#include <utility>

#include "driver/message.hpp"
#include "driver/run/records.hpp"
#include "driver/shell.hpp"

namespace benchrvv {
namespace {

// Behind one slow case, no more than this many finished ones wait in memory.
constexpr std::int64_t most_cases_ahead = 1024;
// More than the sweep of a kernel with one length has.
constexpr std::int64_t largest_share = 200;

}  // namespace

Dispatcher::Dispatcher(const Setups& setups, CaseCursor cursor, int jobs, Reporter& reporter)
    : setups_(setups),
      cursor_(std::move(cursor)),
      next_(cursor_()),
      jobs_(jobs),
      reporter_(reporter),
      advisors_(setups.of_suites.size()) {}

void Dispatcher::work(std::unique_ptr<Bench> bench, MemoryBudget& budget) {
    try {
        for (Share share = take(); !share.cases.empty(); share = take()) {
            const std::size_t suite = share.cases.front().suite;
            const Setup& setup = setups_.of_suites[suite];
            if (!bench || &bench->setup() != &setup) {
                bench.reset();
                bench = std::make_unique<Bench>(setup, budget);
                bench->start();
            }
            for (std::int64_t turn = share.first_turn; const Case& test_case : share.cases) {
                // The text format has these lines itself, each before its result.
                if (setup.options.verbosity > 0 && setup.options.format != "text")
                    tell("run: {}", shell_line(test_case.words));
                if (!deliver(turn++, suite,
                             complete_records(setup, test_case, bench->run(test_case))))
                    return;
            }
        }
    } catch (...) {
        const std::scoped_lock lock(mutex_);
        error_ = std::current_exception();
        stop();
    }
}

Dispatcher::Share Dispatcher::take() {
    std::unique_lock lock(mutex_);
    const std::int64_t window = std::max(most_cases_ahead, jobs_ * largest_share);
    advanced_.wait(lock, [&] { return stopped_ || taken_ - reported_ < window; });
    if (stopped_ || !next_) return {};
    // Each worker that meets a suite must start its emulators. So while there are enough suites to
    // go round, one worker takes a whole one.
    const std::size_t suite = next_->suite;
    const std::int64_t size = suite + jobs_ < setups_.of_suites.size() ? largest_share : 1;
    Share share{.first_turn = taken_};
    while (next_ && next_->suite == suite && std::ssize(share.cases) < size) {
        share.cases.push_back(*std::move(next_));
        next_ = cursor_();
    }
    taken_ += std::ssize(share.cases);
    return share;
}

bool Dispatcher::deliver(std::int64_t turn, std::size_t suite, std::vector<Result> results) {
    const std::scoped_lock lock(mutex_);
    waiting_[turn] = {suite, std::move(results)};
    while (!stopped_ && waiting_.contains(reported_)) {
        auto [of_suite, due] = std::move(waiting_.extract(reported_++).mapped());
        const bool is_of_sweep = setups_.of_suites[of_suite].options.standard_sweep;
        for (const Result& result : due) advisors_[of_suite].add(result, is_of_sweep);
        reporter_.add({std::move_iterator(due.begin()), std::move_iterator(due.end())});
        if (reporter_.wants_to_stop()) stop();
    }
    advanced_.notify_all();
    return !stopped_;
}

void Dispatcher::stop() {
    stopped_ = true;
    advanced_.notify_all();
}

std::set<std::string> Dispatcher::idle_kernels() {
    const std::scoped_lock lock(mutex_);
    return stopped_ ? std::set<std::string>() : reporter_.idle_kernels();
}

std::vector<results::Advice> Dispatcher::advice(bool may_run) const {
    std::vector<results::Advice> all;
    for (std::size_t suite = 0; suite < advisors_.size(); ++suite) {
        if (const auto one = advisors_[suite].advise(setups_.of_suites[suite], may_run))
            all.push_back(*one);
    }
    return all;
}

void Dispatcher::advise() {
    std::unique_lock lock(mutex_);
    if (stopped_) return;
    // A signal may close the results meanwhile.
    lock.unlock();
    std::vector<results::Advice> tried = advice(true);
    lock.lock();
    advice_ = std::move(tried);
}

void Dispatcher::note_unreached(std::optional<std::vector<std::string>> lines) {
    const std::scoped_lock lock(mutex_);
    reporter_.note_unreached(std::move(lines));
}

std::optional<int> Dispatcher::finish(bool by_signal, const std::set<std::string>& used_elsewhere) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(finished_, true)) return {};
    stop();
    const int status =
        reporter_.finish(by_signal || error_, used_elsewhere, advice_ ? *advice_ : advice(false));
    if (error_) std::rethrow_exception(error_);
    return status;
}

}  // namespace benchrvv
