#include "driver/run/onset.hpp"

#include <algorithm>
#include <bit>

#include "driver/debug/sketch.hpp"
#include "driver/grammar/sizes_text.hpp"
#include "driver/run/bench.hpp"
#include "driver/source/statement.hpp"

namespace benchrvv {
namespace {

/// A kernel that fails below this size has a fault in its loops, and no limit.
constexpr std::int64_t least_limit = 16;

/// The sizes that the call passes, with the totals first.
results::Named<std::int64_t> sizes_passed(const Problem& problem, const call::Names& passed) {
    results::Named<std::int64_t> sizes;
    for (const call::Number& number : call::variables_of(problem).numbers) {
        if (number.type == call::Number::Type::size && passed.contains(number.name))
            sizes.emplace_back(number.name, static_cast<std::int64_t>(number.value));
    }
    return sizes;
}

/// The cases of the sweep in the order of one size.
struct Suspect {
    std::string name;
    /// The index of the case, by its size.
    std::multimap<std::int64_t, std::int64_t> cases;
    /// The largest size up to which all cases pass, and the first case that does not.
    std::int64_t sound_up_to = 0;
    std::int64_t first_failure = 0;
    /// The share of the cases from there on that fail.
    double guilt = 0;

    void weigh(const Fates& fates) {
        const auto fails = [&](const auto& entry) {
            return fates.at(entry.second) != Fate::passed;
        };
        const auto first = std::ranges::find_if(cases, fails);
        if (first == cases.end()) return;
        const auto start = cases.lower_bound(first->first);
        if (start == cases.begin() || std::prev(start)->first < least_limit) return;
        sound_up_to = std::prev(start)->first;
        first_failure = first->second;
        guilt = static_cast<double>(std::count_if(start, cases.end(), fails)) /
                static_cast<double>(std::distance(start, cases.end()));
    }
};

/// The size that explains the failures best. A total counts only if none of its factors does as
/// well.
std::optional<Suspect> prime_suspect(const Suite& suite, const call::Names& passed,
                                     const Fates& fates) {
    std::vector<Suspect> suspects;
    for (const CaseCursor all = suite.cases(); const auto next = all();) {
        if (!next->is_swept || !fates.contains(next->index)) continue;
        for (const auto& [name, size] : sizes_passed(next->problem, passed)) {
            auto suspect = std::ranges::find(suspects, name, &Suspect::name);
            if (suspect == suspects.end()) suspect = suspects.insert(suspect, {name});
            suspect->cases.emplace(size, next->index);
        }
    }
    for (Suspect& suspect : suspects) suspect.weigh(fates);
    const auto best =
        std::ranges::max_element(suspects.rbegin(), suspects.rend(), {}, &Suspect::guilt);
    // Some faults show only on some data, so not every larger case has to fail.
    return best != suspects.rend() && best->guilt >= 0.5 ? std::optional(*best) : std::nullopt;
}

/// Makes a failing case smaller, for as long as it fails.
class Bisection {
public:
    Bisection(const Setup& setup, const Case& failing, const Suspect& suspect)
        : bench_(setup, budget_),
          sketch_(failing, setup.options, [](const Case& bare) { return bare; }),
          suspect_(&suspect),
          size_(size_in(failing)) {}

    [[nodiscard]] std::int64_t size() const { return size_; }

    /// The longest dimension moves in multiples of `step`.
    void narrow(std::int64_t step) {
        const Shape shape = sketch_.family->shapes_of(sketch_.descriptor).front();
        const std::size_t longest = std::ranges::max_element(shape) - shape.begin();
        // If the size is a product, it can then take every value.
        for (std::size_t other = 0; other < shape.size(); ++other) {
            if (other != longest && shape[other] > 1 && shape[longest] != size_) fails_at(other, 1);
        }
        std::int64_t passing = 0;
        for (std::int64_t failing = shape[longest] / step; passing + 1 < failing;) {
            // A limit tends to be a round number, so those come first, each followed by the next.
            const auto lowest_bit = static_cast<std::uint64_t>(passing & -passing);
            const auto round =
                static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(passing ^ (failing - 1)));
            const std::int64_t middle = lowest_bit >= 256 ? passing + 1 : (failing - 1) & -round;
            (fails_at(longest, middle * step) ? failing : passing) = middle;
        }
    }

private:
    [[nodiscard]] std::int64_t size_in(const Case& test_case) const {
        const auto sizes = sizes_passed(test_case.problem, {suspect_->name});
        return sizes.empty() ? 0 : sizes.front().second;
    }

    bool fails_at(std::size_t dimension, std::int64_t length) {
        debug::Sketch sketch = sketch_;
        std::vector<Shape> shapes = sketch.family->shapes_of(sketch.descriptor);
        for (Shape& shape : shapes) shape[dimension] = std::min(shape[dimension], length);
        sketch.descriptor = sketch.family->with_shapes(sketch.descriptor, shapes);
        const std::optional<Case> smaller = sketch.build();
        if (!smaller || size_in(*smaller) <= suspect_->sound_up_to ||
            std::ranges::none_of(bench_.run(*smaller), &Result::failed))
            return false;
        sketch_ = sketch;
        size_ = size_in(*smaller);
        return true;
    }

    MemoryBudget budget_;
    Bench bench_;
    debug::Sketch sketch_;
    const Suspect* suspect_;
    std::int64_t size_;
};

Case case_at(const Suite& suite, std::int64_t index) {
    const CaseCursor all = suite.cases();
    std::optional<Case> next = all();
    while (next && next->index != index) next = all();
    return std::move(next).value_or(Case());
}

}  // namespace

std::optional<results::Onset> find_onset(const Setup& setup, const Fates& fates) {
    const Target& target = setup.targets.front();
    const std::optional<Suspect> suspect =
        prime_suspect(*setup.suite, source::read_statement(target.call).passed, fates);
    if (!suspect) return {};
    SizeLimits limits = setup.options.sizes;
    auto limit = std::ranges::find(limits, suspect->name, &SizeLimit::name);
    if (limit == limits.end()) limit = limits.insert(limit, {suspect->name});

    Bisection bisection(setup, case_at(*setup.suite, suspect->first_failure), *suspect);
    // Each try of a kernel that hangs would take its whole time limit.
    const bool is_exact = fates.at(suspect->first_failure) != Fate::hung && limit->list.empty();
    if (is_exact) bisection.narrow(limit->step);

    limit->low = limit->low.value_or(1);
    limit->high = is_exact ? bisection.size() - limit->step : suspect->sound_up_to;
    std::erase_if(limit->list, [&](std::int64_t value) { return value > limit->high; });
    if (!limit->list.empty()) *limit = {.name = limit->name, .list = limit->list};
    return results::Onset{target.backend, suspect->name, bisection.size(), cli::to_text(limits)};
}

}  // namespace benchrvv
