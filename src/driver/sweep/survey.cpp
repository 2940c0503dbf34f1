#include "driver/sweep/survey.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "driver/grammar/axes.hpp"

namespace benchrvv::sweep {
namespace {

/// No two neighbours are equal, so that no case passes for a simpler one.
std::int64_t trial_length(std::size_t dial) {
    constexpr std::array primes{5, 7, 3};
    return primes.at(dial % primes.size());
}

const SizeLimit* find_limit(const SizeLimits& limits, const std::string& name) {
    const auto found = std::ranges::find(limits, name, &SizeLimit::name);
    return found == limits.end() ? nullptr : &*found;
}

std::optional<std::int64_t> value_named(std::span<const call::Number> numbers,
                                        std::string_view name) {
    const auto found = std::ranges::find(numbers, name, &call::Number::name);
    if (found == numbers.end()) return {};
    return static_cast<std::int64_t>(found->value);
}

std::vector<std::int64_t> levels_within(std::vector<std::int64_t> levels, const SizeLimit* limit) {
    if (limit == nullptr) return levels;
    if (!limit->list.empty()) return limit->list;
    std::erase_if(levels, [&](std::int64_t level) { return !limit->admits(level); });
    // The limit may lie beyond the usual levels, and its ends are worth trying anyway.
    for (const std::int64_t end : {length_at(1, *limit), length_at(long_length, *limit)}) {
        if (end < long_length && std::ranges::count(levels, end) == 0) levels.push_back(end);
    }
    return levels.empty() ? std::vector{length_at(1, *limit)} : levels;
}

/// Narrows the limit of a length, so that `factor` times the length keeps to `other`.
void narrow(SizeLimit& limit, const SizeLimit& other, std::int64_t factor) {
    if (other.low) limit.low = std::max(limit.low.value_or(0), (*other.low + factor - 1) / factor);
    limit.step = std::lcm(limit.step, other.step / std::gcd(other.step, factor));
    for (const std::int64_t value : other.list) limit.list.push_back(value / factor);
    std::ranges::sort(limit.list);
}

bool has_two_layouts(const Problem& problem) {
    const Tensor& output = problem.tensors[problem.main_output()];
    return std::ranges::any_of(problem.arguments(), [&](Argument argument) {
        const Tensor& tensor = problem.tensors[argument];
        return tensor.shape() == output.shape() && !cli::have_same_layout(tensor, output);
    });
}

}  // namespace

bool is_within(const SizeLimits& limits, const Problem& problem) {
    if (limits.empty()) return true;
    const std::vector<call::Number> numbers = call::variables_of(problem).numbers;
    return std::ranges::all_of(limits, [&](const SizeLimit& limit) {
        const std::optional<std::int64_t> value = value_named(numbers, limit.name);
        return !value || limit.admits(*value);
    });
}

Survey::Survey(const Subject& subject, const cli::Outline& outline, const source::Statement* call,
               const SizeLimits& limits)
    : outline_(&outline), call_(call), limits_(&limits), maker_(subject, outline, call) {
    const std::optional<Made> neutral = maker_.make(maker_.neutral());
    if (!neutral) return;
    neutral_numbers_ = call::variables_of(neutral->problem).numbers;
    signature_ = signature_in(neutral->problem);

    Point whole;
    for (const cli::Dial& dial : maker_.dials()) {
        Finding& finding = findings_.emplace_back();
        if (!dial.is_length())
            finding.levels = levels_within(dial.levels, find_limit(limits, dial.name));
        widest_.push_back(dial.is_length() ? 1 : finding.levels.front());
        whole.push_back(dial.is_length() ? trial_length(whole.size()) : widest_.back());
    }
    whole_ = maker_.make(whole).value_or(*neutral);
    try_each_dial();
    find_roles();
}

std::string Survey::signature_in(const Problem& problem) const {
    if (call_ == nullptr) return "";
    return call::signature_of(call::only(call::variables_of(problem), call_->names));
}

/// A case with other types or variables than the rest, such as a wider workspace, is another
/// kernel's.
bool Survey::expresses(const Problem& problem) const {
    return call_ == nullptr || (call::obstacle_to(problem, call_->names).empty() &&
                                signature_in(problem) == signature_);
}

/// A dial stays turned while the next is tried, since a stride means nothing without a window.
void Survey::try_each_dial() {
    for (std::size_t dial = 0; dial < findings_.size(); ++dial) {
        Finding& finding = findings_[dial];
        const std::vector values =
            finding.levels.empty() ? std::vector<std::int64_t>{trial_length(dial), 2}
                                   : std::vector(finding.levels.begin() + 1, finding.levels.end());
        Point point = widest_;
        finding.turns = std::ranges::any_of(values, [&](std::int64_t value) {
            point[dial] = value;
            const std::optional<Made> made = maker_.make(point);
            return made && expresses(made->problem);
        });
        if (finding.turns) widest_ = point;
    }
}

void Survey::find_roles() {
    const auto numbers_at = [&](const Point& point) {
        const std::optional<Made> made = maker_.make(point);
        return made ? call::variables_of(made->problem).numbers : std::vector<call::Number>();
    };
    const std::vector<call::Number> before = numbers_at(widest_);
    for (std::size_t dial = 0; dial < findings_.size(); ++dial) {
        Finding& finding = findings_[dial];
        if (!finding.turns || !finding.levels.empty()) continue;
        if (const std::string& name = maker_.dials()[dial].name; !name.empty())
            finding.drives = finding.role = {name};
        Point doubled = widest_;
        doubled[dial] *= 2;
        for (const call::Number& number : numbers_at(doubled)) {
            const auto old = value_named(before, number.name);
            if (number.name.empty() || old <= 0 ||
                number.value != 2 * static_cast<double>(old.value_or(0)))
                continue;
            finding.drives.emplace(number.name);
            if (call_ != nullptr && call_->names.contains(number.name))
                finding.role.emplace(number.name);
        }
    }
}

/// A call that sees only the product of two lengths needs every value of just one of them. That is
/// the last, which tends to be the innermost.
bool Survey::leads_its_role(std::size_t dial) const {
    const auto is_rival = [&](const Finding& other) {
        return other.turns && other.levels.empty() && other.role == findings_[dial].role;
    };
    return findings_[dial].turns && findings_[dial].levels.empty() &&
           (call_ == nullptr ||
            std::ranges::none_of(std::span(findings_).subspan(dial + 1), is_rival));
}

bool Survey::tells_layouts_apart() const {
    return has_two_layouts(whole_.problem);
}

int Survey::breadth() const {
    int count = 0;
    for (std::size_t dial = 0; dial < findings_.size(); ++dial) {
        const Finding& finding = findings_[dial];
        if (finding.levels.empty() ? leads_its_role(dial) && !finding.role.empty() : finding.turns)
            ++count;
    }
    return count;
}

bool Survey::misses_the_point() const {
    const std::optional<Made> widest = maker_.make(widest_);
    return !widest || !expresses(widest->problem) || signature_in(whole_.problem) != signature_ ||
           (tells_layouts_apart() && !has_two_layouts(widest->problem));
}

SizeLimit Survey::limit_of_length(std::size_t dial) const {
    SizeLimit limit;
    for (const SizeLimit& given : *limits_) {
        if (!findings_[dial].drives.contains(given.name)) continue;
        // A size may count bytes.
        const std::int64_t factor =
            std::max<std::int64_t>(value_named(neutral_numbers_, given.name).value_or(1), 1);
        limit.high = std::min(limit.high, std::max<std::int64_t>(given.high / factor, 1));
        // Where a size is a product, one factor is enough to make it a multiple.
        const auto drives_it = [&](const Finding& other) {
            return other.drives.contains(given.name);
        };
        if (std::ranges::none_of(std::span(findings_).subspan(dial + 1), drives_it))
            narrow(limit, given, factor);
    }
    return limit;
}

std::vector<Freedom> Survey::freedoms() const {
    std::vector<Freedom> freedoms;
    for (std::size_t dial = 0; dial < findings_.size(); ++dial) {
        const Finding& finding = findings_[dial];
        const std::string& name = maker_.dials()[dial].name;
        if (!finding.turns) {
            freedoms.push_back({Freedom::Kind::choice, {widest_[dial]}});
        } else if (!finding.levels.empty()) {
            const SizeLimit* const limit = find_limit(*limits_, name);
            freedoms.push_back({name.empty() ? Freedom::Kind::choice : Freedom::Kind::small_size,
                                finding.levels, limit == nullptr ? SizeLimit() : *limit});
        } else if (const SizeLimit limit = limit_of_length(dial); leads_its_role(dial)) {
            freedoms.push_back({Freedom::Kind::length, {}, limit});
        } else {
            freedoms.push_back({Freedom::Kind::choice, {length_at(1, limit), length_at(2, limit)}});
        }
    }
    return freedoms;
}

std::optional<Made> Survey::make(const Point& point) const {
    std::optional<Made> made = maker_.make(point);
    if (!made || !expresses(made->problem) || !is_within(*limits_, made->problem)) return {};
    return made;
}

std::set<std::size_t> Survey::varied_options() const {
    std::set<std::size_t> options;
    for (std::size_t dial = 0; dial < findings_.size(); ++dial) {
        const std::optional<std::size_t> option = maker_.option_of(dial);
        if (option && findings_[dial].turns) options.insert(*option);
    }
    return options;
}

}  // namespace benchrvv::sweep
