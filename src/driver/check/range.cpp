#include "driver/check/range.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "driver/families/rules.hpp"
#include "reference/format.hpp"
#include "reference/storage.hpp"

namespace benchrvv {
namespace {

using namespace reference;

/// The operands of the function. Gradients, statistics and the operands of post-ops are not.
std::vector<Argument> ranged_inputs(const Problem& problem) {
    std::vector inputs{rules_of(problem).swept_argument(problem).value_or(Argument::src),
                       Argument::src1};
    std::erase_if(inputs, [&](Argument argument) { return !problem.reads(argument); });
    return inputs;
}

/// As between two mirrors. So equal values stay equal and neighbours stay neighbours, which keeps
/// the ties and the stretches of hunting data, and the ends of the range get their share.
double folded(double value, const InputRange& range) {
    const auto [low, high] = range;
    if (std::isnan(value)) return low;
    if (std::isinf(value) || low == high) return std::clamp(value, low, high);
    const bool is_below = value < low;
    const double width = high - low;
    const double beyond = std::fmod(is_below ? low - value : value - high, 2 * width);
    const double inwards = beyond <= width ? beyond : 2 * width - beyond;
    return std::clamp(is_below ? low + inwards : high - inwards, low, high);
}

}  // namespace

std::optional<InputRange> range_in(DataType type, const InputRange& range) {
    const Format format = format_of(type);
    InputRange stored{std::max(std::ceil(range.low), format.lowest),
                      std::min(std::floor(range.high), format.highest)};
    if (!is_integer(type)) {
        stored = {format.round_any(range.low), format.round_any(range.high)};
        // A finite bound beyond the type does not let its infinity in.
        if (std::isfinite(range.low)) stored.low = std::max(stored.low, format.lowest);
        if (std::isfinite(range.high)) stored.high = std::min(stored.high, format.highest);
    }
    return stored.low <= stored.high ? std::optional(stored) : std::nullopt;
}

std::string obstacle_to_range(const Problem& problem, const InputRange& range) {
    for (const Argument argument : ranged_inputs(problem)) {
        const DataType type = problem.tensors[argument].type;
        if (!range_in(type, range))
            return fmt::format("{} has no value in the range", name_of(type));
    }
    return "";
}

void fold_into_range(const Problem& problem, const InputRange& range, const Buffers& inputs) {
    PerElement<double> values;
    for (const Argument argument : ranged_inputs(problem)) {
        Locator locator(problem.tensors[argument]);
        const InputRange stored = range_in(locator.tensor().type, range).value_or(range);
        for_each_box(whole(locator.tensor()), [&](const Box& box) {
            load(locator, box, inputs[argument], values);
            for (double& value : std::span(values).first(box.size())) {
                if (!(stored.low <= value && value <= stored.high)) value = folded(value, stored);
            }
            store(locator, box, inputs[argument], values);
        });
    }
}

}  // namespace benchrvv
