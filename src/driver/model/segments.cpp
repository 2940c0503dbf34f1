#include "driver/model/segments.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_map>
#include <utility>

namespace benchrvv {
namespace {

// Enough to fill an out-of-order core's window, so that the body meets the same backlog as it
// does in the whole stream.
constexpr std::size_t lead_in_length = 500;

std::vector<int> frequencies(std::span<const Opcode> stream) {
    std::unordered_map<Opcode, int> counts;
    for (const Opcode opcode : stream) ++counts[opcode];
    std::vector<int> result(stream.size());
    std::ranges::transform(stream, result.begin(), [&](Opcode opcode) { return counts[opcode]; });
    return result;
}

/// On an out-of-order core the passes of a loop can cost in turn more and less than the average,
/// so a body holds dozens of them.
std::size_t longest_body(std::vector<int> frequency) {
    if (frequency.empty()) return 0;
    const auto median = frequency.begin() + std::ssize(frequency) / 2;
    std::ranges::nth_element(frequency, median);
    const std::size_t loop_length = frequency.size() / *median;
    return std::clamp<std::size_t>(48 * loop_length, 1500, 6000);
}

/// The rarest instruction within reach belongs to the outermost loop. Cutting there keeps the
/// segments in step with that loop, so that they repeat.
std::size_t next_cut(const std::vector<int>& frequency, std::size_t start, std::size_t max_body) {
    if (frequency.size() - start <= max_body) return frequency.size();
    std::size_t cut = start + max_body;
    for (std::size_t position = cut; position > start; --position) {
        if (frequency[position] < frequency[cut]) cut = position;
    }
    return cut;
}

}  // namespace

std::vector<Segment> cut_into_segments(std::span<const Opcode> stream) {
    const std::vector<int> frequency = frequencies(stream);
    const std::size_t max_body = longest_body(frequency);
    std::map<std::pair<std::vector<Opcode>, std::vector<Opcode>>, std::int64_t> occurrences;
    for (std::size_t start = 0; start < stream.size();) {
        const std::size_t end = next_cut(frequency, start, max_body);
        const std::size_t lead_in_start = start - std::min(start, lead_in_length);
        std::vector<Opcode> lead_in(&stream[lead_in_start], &stream[start]);
        const auto earlier = std::views::reverse(stream.first(lead_in_start));
        if (const auto type = std::ranges::find_if(earlier, sets_vector_type);
            type != earlier.end()) {
            lead_in.insert(lead_in.begin(), *type);
        }
        const auto body = stream.subspan(start, end - start);
        ++occurrences[{std::move(lead_in), std::vector(body.begin(), body.end())}];
        start = end;
    }
    std::vector<Segment> segments;
    segments.reserve(occurrences.size());
    for (const auto& [code, count] : occurrences) {
        segments.push_back({code.first, code.second, count});
    }
    return segments;
}

}  // namespace benchrvv
