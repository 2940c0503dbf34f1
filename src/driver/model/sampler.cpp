#include "driver/model/sampler.hpp"

#include <algorithm>
#include <ranges>
#include <span>
#include <utility>

namespace benchrvv {
namespace {

constexpr std::size_t body_length = 2000;
/// Shared among the groups by their length, with at least one for each.
constexpr std::size_t priced_windows = 48;
/// Code that branches on its data would otherwise make a group of every window.
constexpr std::size_t max_exact_groups = 48;

}  // namespace

void WindowSampler::add(const Visit& visit) {
    if (instructions_ == 0 && visit.type_setter) lead_in_ = {*visit.type_setter};
    body_.push_back(visit);
    body_instructions_ += visit.instructions;
    instructions_ += visit.instructions;
    if (body_instructions_ >= body_length) close_window();
}

WindowSampler::Group& WindowSampler::group_of_body() {
    std::map<int, std::size_t> lengths;
    for (const Visit& visit : body_) lengths[visit.piece] += visit.instructions;
    const auto pieces = std::views::keys(lengths);
    const std::vector<int> all(pieces.begin(), pieces.end());
    if (groups_.size() < max_exact_groups || groups_.contains(all)) return groups_[all];
    const auto busiest =
        std::ranges::max_element(lengths, {}, [](const auto& entry) { return entry.second; });
    return groups_[{busiest->first}];
}

Path WindowSampler::end_of_body() const {
    std::size_t first = body_.size();
    for (std::size_t length = 0; first > 0 && length < Window::lead_in_length;) {
        length += body_[--first].instructions;
    }
    Path path;
    if (const std::optional<int> setter = body_[first].type_setter) path.push_back(*setter);
    for (const Visit& visit : std::span(body_).subspan(first)) path.push_back(visit.piece);
    return path;
}

void WindowSampler::close_window() {
    Sample sample{{.lead_in = std::exchange(lead_in_, end_of_body())}, body_instructions_};
    for (const Visit& visit : body_) sample.window.body.push_back(visit.piece);

    Group& group = group_of_body();
    group.instructions += body_instructions_;
    const std::size_t slot = random_() % ++group.windows;
    if (group.kept.size() < priced_windows) {
        // At a random place, so that the first few are an even draw too.
        group.kept.push_back(std::move(sample));
        std::swap(group.kept[slot], group.kept.back());
    } else if (slot < group.kept.size()) {
        group.kept[slot] = std::move(sample);
    }
    body_.clear();
    body_instructions_ = 0;
}

std::vector<Window> WindowSampler::finish() {
    if (!body_.empty()) close_window();
    std::vector<Window> windows;
    for (Group& group : std::views::values(groups_)) {
        const std::size_t share = 1 + priced_windows * group.instructions / instructions_;
        group.kept.resize(std::min(share, group.kept.size()));
        std::size_t sampled = 0;
        for (const Sample& sample : group.kept) sampled += sample.instructions;
        for (Sample& sample : group.kept) {
            sample.window.weight =
                static_cast<double>(group.instructions) / static_cast<double>(sampled);
            windows.push_back(std::move(sample.window));
        }
    }
    return windows;
}

}  // namespace benchrvv
