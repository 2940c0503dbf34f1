#include "driver/debug/shrink.hpp"

#include <algorithm>
#include <chrono>

#include "driver/debug/fixed_parts.hpp"
#include "driver/debug/simpler.hpp"

namespace benchrvv {
namespace {

using namespace debug;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds patience(60);
constexpr std::int64_t most_pinned_elements = std::int64_t{1} << 22;

/// Greedy: it takes the first simpler case that fails, and starts again from there.
class Shrinker {
public:
    Shrinker(const Case& failing, const Options& options,
             const std::function<bool(const Case&)>& fails, const AddBuffers& add_buffers)
        : fails_(fails),
          calls_(options.source.calls.begin(), options.source.calls.end()),
          sketch_(failing, options, add_buffers),
          latest_(failing),
          best_(failing) {}

    /// Generated data changes with the case, and a fault may need rare values. So the values
    /// become inline ones, which a smaller shape then only crops.
    bool pin(DataKind kind, std::uint64_t seed) {
        if (is_pinned_ || latest_.problem.elements() > most_pinned_elements) return false;
        if (std::exchange(last_pinned_, latest_.identity) == latest_.identity) return false;
        const int variants = data_variants(latest_.problem, kind);
        for (int variant = 0; variant < variants && !is_pinned_; ++variant) {
            Sketch candidate = sketch_;
            candidate.pin(latest_, kind, seed, variant);
            is_pinned_ = accept(std::move(candidate));
        }
        return is_pinned_;
    }

    bool simplify_descriptor() {
        for (const std::string& descriptor :
             simpler_descriptors(*sketch_.family, sketch_.descriptor, sketch_.limits)) {
            for (const bool keeps_last : {false, true}) {
                if (keeps_last && sketch_.data.empty()) break;
                Sketch candidate = sketch_;
                candidate.descriptor = descriptor;
                candidate.keeps_last = keeps_last;
                if (accept(std::move(candidate))) return true;
            }
        }
        return false;
    }

    bool simplify_options() {
        for (const std::vector<std::string>& options :
             simpler_options(*sketch_.family, sketch_.options)) {
            Sketch candidate = sketch_;
            candidate.options = options;
            if (accept(std::move(candidate))) return true;
        }
        return false;
    }

    bool simplify_values() {
        for (const auto& [argument, given] : sketch_.data) {
            for (const std::vector<double>& values : simpler_values(given.values)) {
                if (leaves_range(argument, given.values, values)) continue;
                Sketch candidate = sketch_;
                candidate.data[argument].values = values;
                if (accept(std::move(candidate))) return true;
            }
        }
        return false;
    }

    [[nodiscard]] const Case& best() const { return best_; }

private:
    /// Outside `--range` the kernel has promised nothing, and a failure there would be another one.
    [[nodiscard]] bool leaves_range(Argument argument, const std::vector<double>& before,
                                    const std::vector<double>& after) const {
        const Custom::Buffer declared = latest_.problem.declared(argument);
        const std::optional<InputRange> range =
            declared.has_range ? InputRange{declared.low, declared.high} : sketch_.contract.range;
        const auto is_outside = [&](double value) {
            return range && !(range->low <= value && value <= range->high);
        };
        return std::ranges::count_if(after, is_outside) > std::ranges::count_if(before, is_outside);
    }

    [[nodiscard]] bool suits_the_calls(const Sketch& candidate, const Problem& problem) const {
        return std::ranges::all_of(calls_, [&](const FixedParts& fixed) {
            return candidate.options == sketch_.options
                       ? fixed.allow_resizing(latest_.problem, problem)
                       : fixed.allow_other_options(latest_.problem, problem);
        });
    }

    bool accept(Sketch candidate) {
        if (Clock::now() > deadline_) return false;
        const std::optional<Case> built = candidate.build();
        if (!built || !suits_the_calls(candidate, built->problem) || !fails_(*built)) return false;
        latest_ = *built;
        if (candidate.value_count() <= most_spelled_values) best_ = latest_;
        sketch_ = std::move(candidate);
        return true;
    }

    const std::function<bool(const Case&)>& fails_;
    std::vector<FixedParts> calls_;
    Clock::time_point deadline_ = Clock::now() + patience;
    Sketch sketch_;
    Case latest_;
    /// The latest failing case that its command line alone reproduces.
    Case best_;
    bool is_pinned_ = false;
    std::string last_pinned_;
};

}  // namespace

Case shrink(const Case& failing, const Options& options, DataKind kind,
            const std::function<bool(const Case&)>& fails, const AddBuffers& add_buffers) {
    Shrinker shrinker(failing, options, fails, add_buffers);
    for (bool changed = true; changed;) {
        changed = false;
        while (shrinker.pin(kind, options.seed) || shrinker.simplify_descriptor()) changed = true;
        while (shrinker.simplify_options()) changed = true;
        while (shrinker.simplify_values()) changed = true;
    }
    return shrinker.best();
}

}  // namespace benchrvv
