#include "driver/run/runner.hpp"

#include <algorithm>
#include <csignal>
#include <thread>

#include "driver/debug/dump.hpp"
#include "driver/message.hpp"
#include "driver/run/dispatcher.hpp"
#include "driver/run/other_shards.hpp"
#include "driver/run/run_record.hpp"
#include "driver/run/shard.hpp"
#include "driver/run/unreached.hpp"
#include "driver/shell.hpp"

namespace benchrvv {
namespace {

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
void remove_stale_dumps(const Plan& plan) {
    std::map<std::int64_t, std::string> of_others;
    if (const Shard shard = plan.options.shard; shard.count > 1) {
        for (const CaseCursor all = plan.cases(); const auto test_case = all();) {
            of_others[test_case->index] = shell_line(test_case->words);
        }
        for (const CaseCursor ours = shard_of(plan.cases(), shard);
             const auto test_case = ours();) {
            of_others.erase(test_case->index);
        }
    }
    clear_dump_folder(plan.options.dump_directory, of_others, plan.options.input_files);
}

/// Its backends say what machine this is.
const Setup& first_that_can_run(const Setups& setups) {
    const auto found = std::ranges::find_if(setups.of_suites, [](const Setup& setup) {
        return std::ranges::count(setup.targets, "", &Target::error) > 0;
    });
    return found == setups.of_suites.end() ? setups.of_suites.front() : *found;
}

}  // namespace

int run_plan(Plan plan, const std::vector<std::string>& command) {
    const Options& options = plan.options;
    const Setups setups = make_setups(plan, command);
    if (!options.dump_directory.empty()) create_dump_folder(options.dump_directory);
    MemoryBudget budget;
    auto first_bench = std::make_unique<Bench>(first_that_can_run(setups), budget);

    results::Run run = describe_run(plan, setups, first_bench->setup(), first_bench->start());
    std::int64_t case_count = run.total_cases;
    if (options.shard.count > 1) {
        const ShardSurvey survey = survey_shard(plan);
        run.shard = options.shard;
        run.selection = survey.selection;
        run.options = options.shared_by_shards;
        case_count = survey.cases;
    }

    const InterruptWatch interrupts;
    Reporter reporter(options, run, case_count);
    if (!options.dump_directory.empty()) remove_stale_dumps(plan);
    const auto jobs = static_cast<int>(std::min<std::int64_t>(job_count(options), case_count));
    Dispatcher dispatcher(setups, shard_of(plan.cases(), options.shard), jobs, reporter);
    const std::jthread watcher = interrupts.start(dispatcher);
    {
        std::vector<std::jthread> workers;
        for (int job = 1; job < jobs; ++job)
            workers.emplace_back([&] { dispatcher.work(nullptr, budget); });
        dispatcher.work(std::move(first_bench), budget);
    }
    if (!options.gdb) dispatcher.advise();
    std::set<std::string> used_elsewhere;
    if (const auto idle = dispatcher.idle_kernels(); options.shard.count > 1 && !idle.empty()) {
        for (const Setup& setup : setups.of_suites)
            used_elsewhere.merge(used_in_any_shard(idle, setup));
    }
    dispatcher.note_unreached(unreached_lines(setups));
    return dispatcher.finish(false, used_elsewhere).value_or(1);
}

}  // namespace benchrvv
