#include "driver/results/compare/history.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include <fmt/format.h>

#include "driver/results/compare/speed.hpp"

namespace benchrvv::results {
namespace {

std::vector<Timeline> match_cases(const Series& runs, bool any_backend) {
    std::map<std::tuple<std::string, std::string, std::string>, std::size_t> positions;
    std::vector<Timeline> timelines;
    for (std::size_t run = runs.size(); run-- > 0;) {
        for (const Record& record : runs[run].records) {
            const auto [entry, added] = positions.try_emplace(
                {record.identity(), any_backend ? record.kernel : record.subject(),
                 record.processor()},
                timelines.size());
            if (added) {
                timelines.push_back(
                    {.repeats = std::vector<Repeats>(runs.size()), .standing = run});
            }
            timelines[entry->second].repeats[run].push_back(&record);
        }
    }
    return timelines;
}

bool has_unit(const Results& results, Unit unit) {
    return std::ranges::any_of(results.records, [&](const Record& record) {
        const auto cost = cost_of(record);
        return cost && cost->unit == unit;
    });
}

void note_emulated_against_hardware(const Results& emulated, const Results& native,
                                    std::set<std::string>& obstacles) {
    if (has_unit(emulated, Unit::emulated_nanoseconds) && has_unit(native, Unit::nanoseconds) &&
        (!has_unit(emulated, Unit::nanoseconds) || !has_unit(native, Unit::emulated_nanoseconds))) {
        obstacles.insert(fmt::format(
            "{} was timed under an emulator and {} on hardware; emulated time says nothing about "
            "hardware, so they cannot be compared",
            emulated.path, native.path));
    }
}

/// Empty without modelled cycles.
std::string model_in(const Repeats& repeats) {
    const Record* const pass = pass_in(repeats);
    if (pass == nullptr || !pass->model || !pass->model->cycles) return "";
    // Older files do not name LLVM's version.
    const Model& model = *pass->model;
    return model.source == "llvm" ? model.source : model.source + " " + model.version;
}

bool changes_speed(const Judgement& judgement) {
    return judgement.verdict == Verdict::slower || judgement.verdict == Verdict::faster;
}

/// Goes through the runs of one case, oldest first.
class Follower {
public:
    Follower(const Series& runs, const Standard& standard, Timeline& timeline,
             std::set<std::string>& obstacles)
        : runs_(runs), standard_(standard), timeline_(timeline), obstacles_(obstacles) {}

    void follow() {
        for (std::size_t run = 0; run < runs_.size(); ++run) {
            // A run in the middle may well have been of other cases.
            if (!timeline_.repeats[run].empty() || run + 1 == runs_.size()) visit(run);
        }
        if (!failures_.empty()) timeline_.standing = failures_.back();
        for (Step& step : timeline_.steps) {
            step.stands = step.is_news && step.judgement.is_regression() && still_holds(step);
        }
    }

private:
    [[nodiscard]] Step step_between(std::size_t base, std::size_t run) const {
        const std::string before = model_in(timeline_.repeats[base]);
        const std::string after = model_in(timeline_.repeats[run]);
        if (!before.empty() && !after.empty() && before != after) {
            obstacles_.insert(fmt::format(
                "the cycles on {} come from different models, '{}' and '{}', so they cannot be "
                "compared; run the base again",
                timeline_.repeats[run].front()->cpu, before, after));
            return {base, run, {.verdict = Verdict::inconclusive, .note = "another model"}};
        }
        Standard standard = standard_;
        standard.why_not_clear = runs_[run].run.why_not_clear(runs_[base].run);
        standard.same_cpu =
            field(runs_[base].run.machine, "host_cpu") == field(runs_[run].run.machine, "host_cpu");
        standard.threads = std::max(runs_[base].run.threads, runs_[run].run.threads);
        return {base, run, judge(timeline_.repeats[base], timeline_.repeats[run], standard)};
    }

    void add(Step step) {
        const Verdict verdict = step.judgement.verdict;
        if (verdict == Verdict::skipped) return;
        const bool repeats =
            !timeline_.steps.empty() && timeline_.steps.back().judgement.verdict == verdict;
        step.is_news =
            changes_speed(step.judgement) || step.judgement.may_be_slower ||
            verdict == Verdict::newly_failing ||
            (!repeats && verdict != Verdict::unchanged && verdict != Verdict::still_failing);
        timeline_.steps.push_back(std::move(step));
    }

    void visit(std::size_t run) {
        const bool fails = failure_in(timeline_.repeats[run]) != nullptr;
        const bool passes = !fails && pass_in(timeline_.repeats[run]) != nullptr;
        if (!failures_.empty()) {
            const std::size_t latest = failures_.back();
            std::erase_if(failures_, [&](std::size_t failure) {
                return passes && !runs_[run].run.why_not_clear(runs_[failure].run);
            });
            add(step_between(failures_.empty() ? latest : failures_.back(), run));
        } else if (run > 0 && (!passes || passes_.empty())) {
            add(step_between(passes_.empty() ? run - 1 : passes_.back(), run));
        }
        if (fails) failures_.push_back(run);
        if (!passes) return;
        if (passes_.empty()) {
            settled_ = run;
        } else {
            add_speed(run);
        }
        passes_.push_back(run);
    }

    /// Against the last pass that can tell, and then against the last change, as a slowdown may
    /// come in steps that are each too small to count.
    void add_speed(std::size_t run) {
        Step step = step_between(passes_.back(), run);
        for (std::size_t back = passes_.size() - 1; !step.judgement.tells_speed() && back-- > 0;) {
            if (Step older = step_between(passes_[back], run); older.judgement.tells_speed())
                step = std::move(older);
        }
        if (!step.judgement.tells_speed()) {
            if (step.judgement.latest) settled_ = run;
        } else if (step.judgement.verdict == Verdict::unchanged && settled_ < step.base) {
            if (Step drift = step_between(settled_, run); changes_speed(drift.judgement)) {
                step = std::move(drift);
                step.judgement.note = "in small steps";
            }
        }
        if (changes_speed(step.judgement)) settled_ = run;
        add(std::move(step));
    }

    [[nodiscard]] bool still_holds(const Step& step) const {
        if (step.judgement.verdict == Verdict::newly_failing) {
            return !failures_.empty() && !timeline_.record().expected_failure;
        }
        // The last later pass that can tell decides.
        for (auto pass = passes_.rbegin(); pass != passes_.rend() && *pass > step.run; ++pass) {
            if (step.judgement.verdict == Verdict::newly_skipped) return false;
            const Step now = step_between(step.base, *pass);
            if (now.judgement.tells_speed()) return now.judgement.is_regression();
        }
        return true;
    }

    const Series& runs_;
    const Standard& standard_;
    Timeline& timeline_;
    std::set<std::string>& obstacles_;
    /// The runs in which the case passed, and those whose failures stand.
    std::vector<std::size_t> passes_;
    std::vector<std::size_t> failures_;
    /// The run since which its speed has been the same.
    std::size_t settled_ = 0;
};

}  // namespace

const Record& Timeline::record() const {
    const Repeats& those = repeats[standing];
    if (const Record* const failure = failure_in(those)) return *failure;
    const Record* const pass = pass_in(those);
    return pass != nullptr ? *pass : *those.front();
}

History follow(const Series& runs, double threshold, bool any_backend) {
    History history{match_cases(runs, any_backend)};
    for (std::size_t run = 1; run < runs.size(); ++run) {
        note_emulated_against_hardware(runs[run - 1], runs[run], history.obstacles);
        note_emulated_against_hardware(runs[run], runs[run - 1], history.obstacles);
    }
    const auto is_compared = [](const Timeline& timeline) {
        return std::ssize(timeline.repeats) - std::ranges::count(timeline.repeats, Repeats()) > 1;
    };
    const Standard standard{.threshold = threshold,
                            .tests = std::ranges::count_if(history.timelines, is_compared)};
    for (Timeline& timeline : history.timelines) {
        Follower(runs, standard, timeline, history.obstacles).follow();
    }
    return history;
}

void keep_one_figure(Results& results, bool instructions) {
    for (Record& record : results.records) {
        if (record.model)
            (instructions ? record.model->cycles : record.model->instructions).reset();
    }
}

}  // namespace benchrvv::results
