#include "driver/results/compare/speed.hpp"

#include <algorithm>
#include <cstdlib>

#include "driver/results/compare/statistics.hpp"

namespace benchrvv::results {
namespace {

/// Noise only adds time, so this quantile is the one that it moves least.
constexpr double quickest = 0.05;

/// All the repeats of a case in one run.
struct Pooled {
    Samples samples;
    /// False for the lone time of a checked call, which is cold.
    bool sampled = true;
    /// Of the most disturbed repeat; 0 where the core was not probed.
    double probe = 0;
    double disturbance = 0;
};

Pooled pooled(const Repeats& repeats, Samples Time::* samples) {
    Pooled all;
    for (const Record* record : repeats) {
        if (!record->time || !record->passed()) continue;
        const Time& time = *record->time;
        all.samples.insert(all.samples.end(), (time.*samples).begin(), (time.*samples).end());
        all.sampled &= time.sampled;
        if (time.emulated || time.disturbance <= all.disturbance) continue;
        all.probe = time.probe_ns.value_or(0);
        all.disturbance = time.disturbance.value_or(0);
    }
    return all;
}

/// How much slower the probe was beside `one` than beside `other`; 1 if that is not known.
double probe_ratio(const Pooled& one, const Pooled& other, const Standard& standard) {
    return standard.same_cpu && one.probe > 0 && other.probe > 0 ? one.probe / other.probe : 1;
}

bool is_disturbed(const Pooled& one, const Pooled& other, const Standard& standard) {
    return one.disturbance > calm_margin || probe_ratio(one, other, standard) > calm_margin;
}

/// A change of the medians has two witnesses: the rank test, and the quickest samples.
Judgement judge_samples(const Pooled& base, const Pooled& latest, Unit unit,
                        const Standard& standard) {
    Judgement judgement{.base = Cost{quantile(base.samples, 0.5), unit},
                        .latest = Cost{quantile(latest.samples, 0.5), unit}};
    const auto conclude = [&](Verdict verdict, const char* note) {
        judgement.verdict = verdict;
        judgement.note = note;
        return judgement;
    };
    const Verdict change = verdict_for(judgement.ratio().value_or(1), standard.threshold);
    const bool slower = change == Verdict::slower;
    const Pooled& slow = slower ? latest : base;
    Pooled fast = slower ? base : latest;
    const bool disturbed = is_disturbed(slow, fast, standard);
    const double allowed = standard.allowed_chance();
    judgement.too_few_samples = std::min(slow.samples.size(), fast.samples.size()) == 1 ||
                                least_chance(slow.samples.size(), fast.samples.size()) > allowed;
    // Noise in the base can fake a gain and hide a loss, which the quicker samples may still show.
    const auto shows_loss = [&](double fraction) {
        return quantile(latest.samples, fraction) >
               (1 + standard.threshold) * quantile(base.samples, fraction);
    };
    if (!slower && shows_loss(quickest) && shows_loss(0.25)) {
        judgement.may_be_slower = true;
        return conclude(Verdict::inconclusive, "its quicker samples are slower: run both again");
    }
    if (disturbed && !slower) {
        return conclude(Verdict::inconclusive, "the base's core was disturbed: run the base again");
    }
    if (change == Verdict::unchanged) return judgement;

    for (double& sample : fast.samples) sample *= 1 + standard.threshold;
    judgement.chance = rank_test(slow.samples, fast.samples);
    const bool by_rank = !judgement.too_few_samples && *judgement.chance <= allowed;
    const bool by_quickest = quantile(slow.samples, quickest) > quantile(fast.samples, quickest);
    if (by_rank && by_quickest && !disturbed) return conclude(change, "");
    // On a core that is known to be calm, noise does not explain what the rank test finds.
    const bool calm = slow.disturbance > 0 && !disturbed;
    if (!by_quickest && !(by_rank && calm)) return conclude(Verdict::unchanged, "within the noise");
    judgement.may_be_slower = slower;
    return conclude(Verdict::inconclusive, disturbed ? "timed on a disturbed core: run again"
                                           : judgement.too_few_samples
                                               ? "too few samples: run again with more"
                                               : "the samples disagree: run again for longer");
}

Judgement judge_times(const Repeats& base, const Repeats& latest, Unit unit,
                      const Standard& standard) {
    const Pooled before = pooled(base, &Time::samples_ns);
    const Pooled after = pooled(latest, &Time::samples_ns);
    Judgement by_time = judge_samples(before, after, unit, standard);
    by_time.may_be_slower &= before.sampled && after.sampled;
    // The clock does not change a count of cycles, so they go without the probe.
    const Pooled cycles_before{pooled(base, &Time::samples_cycles).samples};
    const Pooled cycles_after{pooled(latest, &Time::samples_cycles).samples};
    // The sum of several threads' cycles is no measure of speed.
    const long own_threads =
        std::strtol(field(pass_in(latest)->parameters, "ctx-exe").c_str(), nullptr, 10);
    const bool threaded = (own_threads > 0 ? own_threads : standard.threads) > 1;
    if (threaded || unit != Unit::nanoseconds || cycles_before.samples.empty() ||
        cycles_after.samples.empty()) {
        return by_time;
    }
    Judgement by_cycles =
        judge_samples(cycles_before, cycles_after, Unit::counted_cycles, standard);
    // Counters miss a kernel that sleeps, and may miss one that makes system calls.
    const bool lost_elsewhere =
        by_time.verdict == Verdict::slower && before.probe > 0 && after.probe > 0 &&
        by_time.ratio() > (1 + standard.threshold) * probe_ratio(after, before, standard);
    return lost_elsewhere && by_cycles.verdict != Verdict::slower ? by_time : by_cycles;
}

}  // namespace

Verdict verdict_for(double ratio, double threshold) {
    if (ratio > 1 + threshold) return Verdict::slower;
    return 1 / ratio > 1 + threshold ? Verdict::faster : Verdict::unchanged;
}

const Record* pass_in(const Repeats& repeats) {
    const auto found = std::ranges::find(repeats, RecordStatus::passed, &Record::status);
    return found == repeats.end() ? nullptr : *found;
}

std::optional<Cost> pooled_cost(const Repeats& repeats) {
    const Record* const pass = pass_in(repeats);
    std::optional<Cost> cost = pass ? cost_of(*pass) : std::nullopt;
    if (cost && is_time(cost->unit)) {
        cost->value = quantile(pooled(repeats, &Time::samples_ns).samples, 0.5);
    }
    return cost;
}

Judgement judge_costs(const Repeats& base, const Repeats& latest, const Standard& standard) {
    Judgement judgement{.base = pooled_cost(base), .latest = pooled_cost(latest)};
    const std::optional<Model>& base_model = pass_in(base)->model;
    const std::optional<Model>& latest_model = pass_in(latest)->model;
    if (base_model && latest_model && !judgement.ratio()) {
        const std::string& why = judgement.latest ? base_model->note : latest_model->note;
        judgement.verdict = Verdict::inconclusive;
        judgement.lacks_model = true;
        judgement.note = why.empty() ? "no cycles" : why;
        return judgement;
    }
    const auto is_lone = [](const Repeats& repeats) {
        return pooled(repeats, &Time::samples_ns).samples.size() == 1;
    };
    // One call against another says nothing about speed.
    if (!base_model && !latest_model && is_lone(base) && is_lone(latest)) {
        return {.too_few_samples = true};
    }
    if (const auto ratio = judgement.ratio(); ratio && judgement.base) {
        if (!base_model) return judge_times(base, latest, judgement.base->unit, standard);
        judgement.verdict = verdict_for(*ratio, standard.threshold);
    } else if (judgement.base || judgement.latest) {
        judgement.verdict = Verdict::inconclusive;
        judgement.note = "not measured alike";
    }
    return judgement;
}

}  // namespace benchrvv::results
