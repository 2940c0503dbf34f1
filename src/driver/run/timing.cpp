#include "driver/run/timing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "driver/process/cpus.hpp"
#include "driver/results/compare/paired.hpp"
#include "driver/run/checking.hpp"
#include "driver/run/statistics.hpp"
#include "driver/run/timed_outputs.hpp"

namespace benchrvv {
namespace {

using protocol::Reply;
using Replies = std::vector<Reply>;

// Fewer could never satisfy the rank test of `compare` in a batch of thousands of cases.
constexpr std::int64_t least_samples = 15;
constexpr std::int64_t most_samples = 200;
constexpr std::int64_t samples_per_turn = 5;
/// For two revisions whose change the turns do not settle.
constexpr std::int64_t most_turns = 100;
constexpr double least_sample_nanoseconds = 50e3;
constexpr double least_clock_ticks = 200;
constexpr double most_growth = 16;

/// The clock's smallest step. clock_getres does not know it: it gives 1 ns, or a jiffy.
double tick_nanoseconds() {
    double tick = std::numeric_limits<double>::infinity();
    for (int attempt = 0; attempt < 8; ++attempt) {
        const Stopwatch stopwatch;
        double step = 0;
        while (step == 0) step = stopwatch.nanoseconds();
        tick = std::min(tick, step);
    }
    return tick;
}

/// Warms the kernel up with ever longer batches, until one is long enough to be a sample.
std::int64_t calls_per_sample(Backend& backend, const Options& options) {
    if (!options.warm_up) return 1;
    const double wanted =
        std::max({options.max_milliseconds * 1e6 / most_samples, least_sample_nanoseconds,
                  least_clock_ticks * tick_nanoseconds()});
    std::int64_t calls = 1;
    // One long batch may only have been cold, or interrupted.
    for (int long_batches = 0; long_batches < 2;) {
        const double shortfall = wanted / backend.sample(calls, false).batch_nanoseconds;
        // Only the first call after an eviction finds the caches cold.
        if (options.cold_cache) break;
        long_batches = shortfall < 1.25 ? long_batches + 1 : 0;
        if (long_batches > 0) continue;
        calls =
            std::llround(std::ceil(static_cast<double>(calls) * std::min(shortfall, most_growth)));
    }
    return calls;
}

/// Without those that were not measured.
std::vector<double> column(const Replies& replies, double Reply::* quantity) {
    std::vector<double> values;
    for (const Reply& reply : replies) {
        if (reply.*quantity >= 0) values.push_back(results::rounded(reply.*quantity));
    }
    return values;
}

double probe_of(const Replies& replies) {
    return median_of(column(replies, &Reply::probe_nanoseconds)).value_or(0);
}

/// A few samples of each backend, all from one process of it.
struct Turn {
    std::map<const Backend*, Replies> replies;
    std::int64_t samples = 0;
    double nanoseconds = 0;
};

/// One target in the two revisions of `--against`.
struct Revisions {
    const Trial* former = nullptr;
    const Trial* latest = nullptr;
};

/// Unless several VLENs were chosen, each build runs at the one that it was compiled for.
bool are_revisions(const Target& former, const Target& latest, const Options& options) {
    return former.is_former && !latest.is_former && former.backend == latest.backend &&
           (former.vlen == latest.vlen || options.vlens.size() < 2);
}

/// The samples of one case.
class Sampling {
public:
    Sampling(const Job& job, LeastProbes& least_probes)
        : job_(job), options_(job.options), least_probes_(least_probes), outputs_(job) {
        for (const Trial& trial : job.trials) {
            trial.attempt([&] {
                trial.result.time = {.emulated = trial.backend.is_emulated(),
                                     .calls_per_sample = calls_per_sample(trial.backend, options_)};
                order_.push_back(&trial);
            });
        }
        pair_revisions();
        limit_ = options_.max_milliseconds * 1e6 * static_cast<double>(order_.size());
        patience_ = options_.patience.value_or(0) * limit_;
        // The scheduler's choice comes first, since it knows which CPUs other programs are using.
        cpus_ = options_.pinned_cpus.empty() ? allowed_cpus() : options_.pinned_cpus;
        std::ranges::rotate(cpus_, std::ranges::find(cpus_, sched_getcpu()));
    }

    void take_all() {
        while (wants_more()) {
            take_turn();
            if (is_probed()) drop_disturbed_turns();
        }
        for (const Trial* trial : order_) complete_time(*trial);
        outputs_.check_other_data();
        // The next case may want more than one CPU.
        for (const Trial* trial : order_) {
            if (is_restarted(*trial)) trial->backend.stop();
        }
    }

private:
    /// Each former revision moves next to its latest, so that their samples are neighbours in time.
    void pair_revisions() {
        for (const Trial* former : order_) {
            for (const Trial* latest : order_) {
                if (are_revisions(*former->result.target, *latest->result.target, options_))
                    revisions_.push_back({former, latest});
            }
        }
        for (const auto& [former, latest] : revisions_) {
            std::erase(order_, former);
            order_.insert(std::ranges::find(order_, latest), former);
        }
    }

    [[nodiscard]] std::vector<results::Samples> turns_of(const Trial& trial) const {
        std::vector<results::Samples> turns;
        for (const Turn& turn : turns_) {
            const auto found = turn.replies.find(&trial.backend);
            if (found != turn.replies.end())
                turns.push_back(column(found->second, &Reply::nanoseconds));
        }
        return turns;
    }

    [[nodiscard]] bool is_in_doubt(const Revisions& pair) const {
        if (!pair.former->result.passed() || !pair.latest->result.passed()) return false;
        return !results::is_settled(
            results::turn_ratios(turns_of(*pair.former), turns_of(*pair.latest)),
            options_.threshold);
    }

    /// The probe sees only the core of one thread.
    [[nodiscard]] bool is_probed() const {
        return job_.test_case.problem.threads == 1 && options_.warm_up;
    }

    [[nodiscard]] bool is_restarted(const Trial& trial) const {
        // An emulator is slow to start, which pays only where its time decides something.
        const bool pays = !trial.result.target->emulated() || !revisions_.empty();
        return options_.warm_up && !options_.gdb && pays;
    }

    [[nodiscard]] bool wants_more() const {
        const auto goes_on = [](const Trial* trial) { return trial->result.passed(); };
        if (std::ranges::none_of(order_, goes_on)) return false;
        if (options_.fixed_samples > 0) return samples_ < options_.fixed_samples;
        if (samples_ < least_samples || (samples_ < most_samples && nanoseconds_ < limit_))
            return true;
        if (revisions_.empty()) return false;
        // Each turn counts as one witness, so none is cut short.
        if (samples_ % samples_per_turn != 0) return true;
        const auto in_doubt = [&](const Revisions& pair) { return is_in_doubt(pair); };
        return samples_ < most_turns * samples_per_turn &&
               std::ranges::any_of(revisions_, in_doubt);
    }

    /// Where a process happens to lie in memory can slow a kernel for as long as it lives.
    void change_process(const Trial& trial) const {
        is_probed() ? trial.backend.restart_on(cpus_.front()) : trial.backend.stop();
        trial.backend.prepare(job_.test_case.problem);
        trial.backend.sample(trial.result.calls_per_sample(), false);
        if (!is_probed()) trial.backend.spread_threads();
    }

    void take_turn() {
        const Stopwatch stopwatch;
        for (const Trial* trial : order_) {
            if (is_restarted(*trial)) trial->attempt([&] { change_process(*trial); });
        }
        Turn& turn = turns_.emplace_back();
        for (; turn.samples < samples_per_turn && wants_more(); ++turn.samples, ++samples_) {
            for (const Trial* trial : order_) trial->attempt([&] { take_sample(*trial, turn); });
            // No kernel should always be the one that follows another.
            std::ranges::reverse(order_);
        }
        turn.nanoseconds = stopwatch.nanoseconds();
        nanoseconds_ += turn.nanoseconds;
        outputs_.check_a_sample();
    }

    void take_sample(const Trial& trial, Turn& turn) const {
        Result& result = trial.result;
        const Reply reply = trial.backend.sample(result.calls_per_sample(), options_.cold_cache);
        turn.replies[&trial.backend].push_back(reply);
        if (samples_ == 0 && result.outputs.empty() && !result.check &&
            trial.backend.start().computes) {
            keep_outputs(job_, result);
        }
    }

    /// A turn that seemed calm goes too, once a later one shows how quick the probe can be.
    void drop_disturbed_turns() {
        for (const auto& [backend, replies] : turns_.back().replies) {
            double& least = least_probes_.try_emplace(backend, probe_of(replies)).first->second;
            least = std::min(least, probe_of(replies));
        }
        const auto is_disturbed = [&](const auto& entry) {
            return probe_of(entry.second) > results::calm_margin * least_probes_[entry.first];
        };
        if (std::ranges::any_of(turns_.back().replies, is_disturbed)) {
            std::ranges::rotate(cpus_, cpus_.begin() + 1);
        }
        std::erase_if(turns_, [&](const Turn& turn) {
            if (patience_ <= 0 || std::ranges::none_of(turn.replies, is_disturbed)) return false;
            patience_ -= turn.nanoseconds;
            nanoseconds_ -= turn.nanoseconds;
            samples_ -= turn.samples;
            return true;
        });
    }

    void complete_time(const Trial& trial) {
        Replies replies;
        for (Turn& turn : turns_)
            std::ranges::copy(turn.replies[&trial.backend], std::back_inserter(replies));
        if (replies.empty() || !trial.result.time) return trial.result.time.reset();
        results::Time& time = *trial.result.time;
        time.samples_ns = column(replies, &Reply::nanoseconds);
        time.turns_ns = turns_of(trial);
        add_statistics(time);
        time.samples_cycles = column(replies, &Reply::cycles);
        time.cycles = median_of(time.samples_cycles);
        time.instructions = median_of(column(replies, &Reply::instructions));
        if (!is_probed()) return;
        time.probe_ns = probe_of(replies);
        const double least = least_probes_[&trial.backend];
        if (least > 0) time.disturbance = results::rounded(*time.probe_ns / least);
    }

    const Job& job_;
    const Options& options_;
    LeastProbes& least_probes_;
    TimedOutputs outputs_;
    std::vector<const Trial*> order_;
    std::vector<Revisions> revisions_;
    /// All backends run on the first, until a turn there is disturbed.
    std::vector<int> cpus_;
    std::vector<Turn> turns_;
    /// The sums over those turns.
    std::int64_t samples_ = 0;
    double nanoseconds_ = 0;
    /// In nanoseconds: what the turns that are kept may take, and those that are dropped.
    double limit_ = 0;
    double patience_ = 0;
};

}  // namespace

void time_kernels(const Job& job, LeastProbes& least_probes) {
    stage_for_timing(job);
    Sampling(job, least_probes).take_all();
}

}  // namespace benchrvv
