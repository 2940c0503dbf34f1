#include "driver/cli/expansion.hpp"

#include <algorithm>

#include "driver/cli/absent_drivers.hpp"
#include "driver/grammar/contract_text.hpp"
#include "driver/grammar/inline_values.hpp"
#include "driver/grammar/tier.hpp"

namespace benchrvv::cli {
namespace {

std::string skip_reason(const std::string& driver, const Draft& draft, const Problem& problem) {
    if (find_absent_driver(driver) != nullptr) {
        return fmt::format("Case not supported: benchrvv lacks benchdnn's driver --{}", driver);
    }
    if (!draft.lacking.empty()) {
        return fmt::format("Case not supported: benchrvv lacks benchdnn's {}", draft.lacking);
    }
    if (!draft.invalid.empty()) return fmt::format("Invalid case: {}", draft.invalid);
    for (const Argument argument : problem.arguments()) {
        const DataType type = problem.tensors[argument].type;
        if (!is_supported(type)) {
            return fmt::format("Data type not supported: there are no {} kernels", name_of(type));
        }
    }
    return "";
}

std::string option_word(const Axis& axis, const std::string& text) {
    std::string word;
    word.reserve(axis.name.size() + text.size() + 3);
    return std::move(word.append("--").append(axis.name).append("=").append(text));
}

std::string plain_tags(std::string_view tags, const Problem& problem) {
    const int rank = problem.tensors[problem.main_output()].rank;
    std::vector<std::string> plain;
    for (const std::string_view tag : split(tags, ':')) {
        plain.push_back(tag == "any" ? "any" : expand_tag(tag, rank));
    }
    return join(plain, ":");
}

}  // namespace

Expansion::Expansion(Group group, Files& files, const sweep::Request& request)
    : group_(std::move(group)),
      files_(&files),
      request_(&request),
      positions_(axes().size()),
      used_(axes().size()) {
    try {
        descriptor_ = parse_descriptor(group_.descriptor.text);
    } catch (const std::invalid_argument& error) {
        group_.descriptor.reject(error.what());
    }
    draft_.slots.resize(axes().size());
    if (group_.descriptor.text == sweep_word) sweep_.emplace();
}

double Expansion::combinations() const {
    constexpr double cases_of_a_sweep = 200;
    double count = sweep_ ? cases_of_a_sweep : static_cast<double>(descriptor_.bodies.size());
    for (const Choices& list : group_.state.lists) count *= static_cast<double>(list->size());
    return count;
}

bool Expansion::step_options() {
    for (std::size_t axis = positions_.size(); axis-- > 0;) {
        if (++positions_[axis] < group_.state.lists[axis]->size()) return true;
        positions_[axis] = 0;
    }
    return false;
}

/// The options change fastest, as in benchdnn. But a sweep depends on them, and so runs whole for
/// each combination.
bool Expansion::step() {
    if (!std::exchange(started_, true)) return true;
    if (!sweep_) return step_options() || ++body_ < descriptor_.bodies.size();
    if (++body_ < sweep_->samples.size()) return true;
    body_ = 0;
    return step_options();
}

void Expansion::derive_sweep() {
    const State& state = group_.state;
    sweep::Subject subject{.family = state.family, .special_reals = request_->thresholds.reals};
    for (std::size_t axis = 0; axis < positions_.size(); ++axis) {
        subject.choices.push_back(draft_.slots[axis].choice);
        subject.is_open.push_back(state.lists[axis] == state.family->defaults()[axis]);
    }
    sweep_ = sweep::derive(subject, *request_);
}

void Expansion::make() {
    for (std::size_t axis = 0; axis < positions_.size(); ++axis) {
        Draft::Slot& slot = draft_.slots[axis];
        slot.choice = &(*group_.state.lists[axis])[positions_[axis]];
        slot.spelling.clear();
        slot.left_out = {};
    }
    if (sweep_ && body_ == 0) derive_sweep();
    if (sweep_) {
        const sweep::Sample& sample = sweep_->samples[body_];
        for (const auto& [axis, choice] : sample.options) draft_.slots[axis].choice = &choice;
        draft_.descriptor = sample.descriptor;
    } else {
        draft_.descriptor = descriptor_.bodies[body_];
    }
    draft_.invalid = {};
    draft_.lacking = {};
    problem_ = group_.state.family->make(draft_);
    if (!draft_.lacking.empty() && group_.descriptor.file.empty()) {
        refuse("benchrvv lacks benchdnn's {}", draft_.lacking);
    }

    values_.clear();
    for (std::size_t index = 0; index < positions_.size(); ++index) {
        const Axis& axis = axes()[index];
        Draft::Slot& slot = draft_.slots[index];
        if (axis.argument && !slot.text().empty()) {
            if (auto values = inline_values_for(*group_.state.family, problem_, axis, *slot.choice,
                                                *files_)) {
                values_.push_back(std::move(*values));
            } else {
                slot.left_out = axis.argument == Argument::src && problem_.is_backward()
                                    ? "the derivative of a _dst form reads --dst instead"
                                    : "no case of this descriptor reads that tensor";
            }
        }
        if (slot.left_out.empty()) used_[index] = true;
    }
}

/// A case that an option does not apply to is the same for every element of that option's list.
bool Expansion::is_repeat() const {
    for (std::size_t axis = 0; axis < positions_.size(); ++axis) {
        if (positions_[axis] > 0 && !draft_.slots[axis].left_out.empty()) return true;
    }
    return false;
}

bool Expansion::matches() const {
    if (!group_.state.match) return true;
    const std::vector<std::string> all = words(false);
    return group_.state.match->is_found_in(join(std::span(all).subspan(1), " "));
}

void Expansion::require_every_option_used() const {
    for (std::size_t index = 0; index < used_.size(); ++index) {
        const Axis& axis = axes()[index];
        // A tier is put before whole batches, and a case without it is held to more, not less.
        if (used_[index] || axis.name == tier_option) continue;
        for (const Choice& choice : *group_.state.lists[index]) {
            if (choice.text == axis.default_text) continue;
            group_.descriptor.reject(fmt::format("{} does not apply: {}; --{}= clears it",
                                                 quote(option_word(axis, choice.text)),
                                                 draft_.slots[index].left_out, axis.name));
        }
    }
}

bool Expansion::advance() {
    while (step()) {
        try {
            make();
        } catch (const std::invalid_argument& error) {
            group_.descriptor.reject(
                fmt::format("{} (with {})", error.what(), quote(join(option_words(false), " "))));
        }
        if (!is_repeat() && matches()) return true;
    }
    require_every_option_used();
    return false;
}

std::vector<std::string> Expansion::option_words(bool canonical) const {
    std::vector<std::string> result;
    result.reserve(positions_.size());
    result.push_back("--" + group_.state.family->about().name);
    for (const auto& [name, word] : group_.state.unread_options) result.push_back(word);
    for (const Place place : {Place::option, Place::attribute, Place::values}) {
        for (std::size_t index = 0; index < positions_.size(); ++index) {
            const Axis& axis = axes()[index];
            const Draft::Slot& slot = draft_.slots[index];
            if (axis.place != place || !slot.left_out.empty()) continue;
            const bool wanted =
                axis.always_printed || (canonical && !axis.obscure && axis.name != tier_option);
            if (wanted ? !slot.text().empty() : slot.text() != axis.default_text) {
                result.push_back(option_word(axis, slot.text()));
            }
        }
    }
    return result;
}

std::vector<std::string> Expansion::words(bool canonical) const {
    std::vector<std::string> result = option_words(canonical);
    for (const auto& [name, value] : options_of(group_.state.contract))
        result.push_back(fmt::format("--{}={}", name, value));
    if (const ImplementationFilter& filter = group_.state.filter; !filter.names.empty()) {
        result.push_back((filter.skip ? "--skip-impl=" : "--impl=") + join(filter.names, ","));
    }
    result.push_back(draft_.descriptor);
    if (!descriptor_.name.empty()) {
        result.back().append(group_.state.family->about().name_mark).append(descriptor_.name);
    }
    return result;
}

Case Expansion::current(bool canonical) const {
    Case result{.driver = group_.state.family->about().name,
                .problem = problem_,
                .words = words(canonical),
                .name = descriptor_.name,
                .skip_reason = skip_reason(group_.state.family->about().name, draft_, problem_),
                .values = values_,
                .contract = group_.state.contract,
                .filter = group_.state.filter,
                .perf_template = group_.state.perf_template};
    if (sweep_) {
        result.is_swept = true;
        for (const std::size_t axis : sweep_->varied_options)
            result.varied.push_back(axes()[axis].name);
    }
    for (const std::string& word : option_words(false)) result.identity.append(word).append(" ");
    result.identity += draft_.descriptor;

    result.parameters.reserve(positions_.size() + 1);
    for (std::size_t index = 0; index < positions_.size(); ++index) {
        const Axis& axis = axes()[index];
        const Draft::Slot& slot = draft_.slots[index];
        const bool unasked = (axis.obscure || axis.recorded_if_given || axis.argument) &&
                             slot.text() == axis.default_text;
        if (!slot.left_out.empty() || unasked) continue;
        result.parameters.emplace_back(
            axis.name, axis.holds_tags ? plain_tags(slot.text(), problem_) : slot.text());
    }
    std::ranges::copy(options_of(result.contract), std::back_inserter(result.parameters));
    for (const auto& [name, word] : group_.state.unread_options) {
        result.parameters.emplace_back(name, word.substr(word.find('=') + 1));
        if (problem_.custom)
            result.values.push_back(named_values(name, result.parameters.back().second, *files_));
    }
    result.parameters.emplace_back("desc", result.words.back());
    return result;
}

}  // namespace benchrvv::cli
