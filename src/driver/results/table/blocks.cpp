#include "driver/results/table/blocks.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <sstream>

#include <fmt/format.h>

namespace benchrvv::results {
namespace {

using Cases = std::vector<const CaseEntries*>;
using Words = std::vector<std::string>;

constexpr std::size_t longest_checked_series = 4;
/// Enough for sizes that double from 1 to beyond every cache.
constexpr std::size_t longest_measured_series = 32;
constexpr std::size_t few_series = 4;
constexpr std::size_t most_checked_series = 40;

struct Draft {
    Block block;
    Words words;
};

/// In the order of their first cases.
std::vector<Cases> group_by(const Cases& cases, const auto& key_of) {
    std::vector<Cases> groups;
    std::map<std::string, std::size_t> positions;
    for (const CaseEntries* each : cases) {
        const auto [position, is_new] = positions.try_emplace(key_of(*each), groups.size());
        if (is_new) groups.emplace_back();
        groups[position->second].push_back(each);
    }
    return groups;
}

bool has_failure(const CaseEntries* each) {
    return std::ranges::any_of(each->entries, &Entry::has_failed);
}

bool is_skipped(const CaseEntries* each) {
    return std::ranges::count(each->entries, Outcome::skipped, &Entry::outcome) ==
           std::ssize(each->entries);
}

Draft draft_of_series(const Cases& cases) {
    const CaseEntries* const largest = std::ranges::max(cases, {}, &CaseEntries::elements);
    std::istringstream options(largest->parts.options);
    Words words(std::istream_iterator<std::string>(options), {});
    const std::string& descriptor = largest->parts.descriptor;
    words.push_back(cases.size() == 1
                        ? descriptor
                        : fmt::format("({} shapes up to {})", cases.size(), descriptor));
    return {{cases, largest}, words};
}

std::vector<Draft> drafts_of(const Cases& cases, bool measures) {
    const std::vector<Cases> all_series =
        group_by(cases, [](const CaseEntries& each) { return each.parts.options; });
    const bool is_large = !measures && all_series.size() > most_checked_series;
    std::vector<Draft> drafts;
    Cases quiet;
    for (const Cases& series : all_series) {
        const bool says_nothing =
            all_series.size() > few_series && std::ranges::all_of(series, is_skipped);
        if (says_nothing || (is_large && std::ranges::none_of(series, has_failure))) {
            quiet.insert(quiet.end(), series.begin(), series.end());
        } else if (series.size() > (measures ? longest_measured_series : longest_checked_series)) {
            drafts.push_back(draft_of_series(series));
        } else {
            for (const CaseEntries* each : series) drafts.push_back(draft_of_series({each}));
        }
    }
    for (const Cases& group : group_by(quiet, [](const auto& each) { return each.driver; })) {
        const std::string& driver = group.front()->driver;
        const bool is_rest =
            std::ranges::count(cases, driver, &CaseEntries::driver) > std::ssize(group);
        const std::string count = fmt::format("({} {}{})", group.size(), is_rest ? "other " : "",
                                              group.size() == 1 ? "case" : "cases");
        drafts.push_back({{group}, {"--" + driver, count}});
    }
    return drafts;
}

void append_word(std::string& text, std::string_view word) {
    text.append(text.empty() ? "" : " ").append(word);
}

}  // namespace

Blocks fold(const std::vector<CaseEntries>& cases, bool measures) {
    Cases all;
    for (const CaseEntries& each : cases) all.push_back(&each);
    std::vector<Draft> drafts = drafts_of(all, measures);
    if (drafts.empty()) return {};

    Words shared = drafts.front().words;
    for (const Draft& draft : drafts) {
        std::erase_if(shared,
                      [&](const auto& word) { return std::ranges::count(draft.words, word) == 0; });
    }
    Blocks blocks;
    for (const std::string& word : shared) append_word(blocks.shared, word);
    for (auto& [block, words] : drafts) {
        for (const std::string& word : words) {
            if (std::ranges::count(shared, word) > 0) continue;
            append_word(block.label, word.starts_with("--") ? word.substr(2) : word);
        }
        if (block.label.empty() && drafts.size() > 1) block.label = "(no more options)";
        blocks.list.push_back(std::move(block));
    }
    return blocks;
}

}  // namespace benchrvv::results
