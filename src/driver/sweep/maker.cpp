#include "driver/sweep/maker.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <stdexcept>

namespace benchrvv::sweep {

Maker::Maker(const Subject& subject, const cli::Outline& outline, const source::Statement* call)
    : subject_(&subject), outline_(&outline), dials_(outline.dials) {
    if (call == nullptr) return;
    for (cli::Dial& dial : dials_) {
        if (!dial.needs.empty() && !call->passed.contains(dial.needs)) dial.levels.resize(1);
    }
    const std::optional<Made> plain = make(neutral());
    const std::vector<cli::Axis>& axes = subject.family->axes();
    for (std::size_t option = 0; plain && option < axes.size(); ++option) {
        for (const cli::Parameter& parameter : axes[option].parameters) {
            // An entry that the user has given is refused as a second one, and so stays fixed too.
            const bool is_open = subject.is_open[option] || parameter.is_entry;
            if (!is_open || !call->passed.contains(parameter.variable)) continue;
            std::vector<std::int64_t> levels(1 + values_of(parameter, plain->problem).size());
            std::iota(levels.begin(), levels.end(), 0);
            dials_.push_back({.levels = levels});
            parameters_.push_back({option, &parameter});
        }
    }
}

std::vector<std::string> Maker::values_of(const cli::Parameter& parameter,
                                          const Problem& problem) const {
    std::vector<std::string> values = parameter.values(problem);
    if (parameter.text_for)
        std::ranges::transform(subject_->special_reals, std::back_inserter(values),
                               parameter.text_for);
    return values;
}

std::optional<std::size_t> Maker::option_of(std::size_t dial) const {
    if (dial < outline_->dials.size()) return {};
    return parameters_[dial - outline_->dials.size()].option;
}

cli::Point Maker::neutral() const {
    cli::Point point;
    for (const cli::Dial& dial : dials_)
        point.push_back(dial.is_length() ? 1 : dial.levels.front());
    return point;
}

std::optional<Made> Maker::make(Sample sample) const {
    cli::Draft draft{.descriptor = sample.descriptor};
    for (const cli::Choice* choice : subject_->choices) draft.slots.push_back({choice});
    for (const auto& [option, choice] : sample.options) draft.slots[option].choice = &choice;
    const Problem problem = subject_->family->make(draft);
    const auto is_left_out = [&](const auto& entry) {
        return !draft.slots[entry.first].left_out.empty();
    };
    if (!draft.invalid.empty() || std::ranges::any_of(sample.options, is_left_out)) return {};
    sample.descriptor = draft.descriptor;
    return Made{std::move(sample), problem};
}

std::optional<Made> Maker::make(const cli::Point& point) const try {
    const auto levels = point.begin() + std::ssize(outline_->dials);
    const std::string descriptor = outline_->descriptor({point.begin(), levels});
    std::optional<Made> plain = descriptor.empty() ? std::nullopt : make(Sample{descriptor});
    if (!plain) return {};

    std::map<std::size_t, std::string> texts;
    for (auto level = levels; const auto& [option, parameter] : parameters_) {
        const std::int64_t chosen = *level++;
        const std::string value = chosen > 0 ? values_of(*parameter, plain->problem).at(chosen - 1)
                                  : parameter->neutral ? parameter->neutral(plain->problem)
                                                       : "";
        if (value.empty()) continue;
        const std::string& own = parameter->is_entry ? subject_->choices[option]->text : "";
        std::string& text = texts.try_emplace(option, own).first->second;
        const bool needs_plus = !text.empty() && !subject_->family->axes()[option].holds_letters;
        text += (needs_plus ? "+" : "") + value;
    }
    if (texts.empty()) return plain;
    Sample sample{descriptor};
    for (const auto& [option, text] : texts)
        sample.options.emplace(option, subject_->family->axes()[option].parse(text));
    return make(std::move(sample));
} catch (const std::invalid_argument&) {
    return {};
}

}  // namespace benchrvv::sweep
