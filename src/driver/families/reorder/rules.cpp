// The rules of --reorder.
// Its data is element-wise data for src, and scales and zero points that suit it.
#include "driver/families/rules.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>

#include "driver/data/coding.hpp"
#include "driver/data/elementwise.hpp"
#include "driver/data/places.hpp"
#include "reference/format.hpp"

namespace benchrvv {
namespace {

using enum Argument;
using namespace reference;

constexpr std::array quantization_inputs{src_scales, dst_scales, src_zero_points, dst_zero_points};

/// The set of hunting data in which every result lies at or beside a tie or an end of its type.
constexpr int aimed_variant = 1;

bool only_copies(const Problem& problem) {
    return problem.tensors[src].type == problem.tensors[dst].type && !problem.is_quantized() &&
           problem.post_op_count == 0 && problem.arguments().size() == 2;
}

/// The problem with one typical scale in place of each input of scales, and no inputs of zero
/// points. With those scales, ordinary values of src spread over the range of an 8-bit dst.
std::unique_ptr<Problem> with_typical_scales(const Problem& problem) {
    auto typical = std::make_unique<Problem>(problem);
    for (const Argument argument : quantization_inputs) typical->access[argument] = Access::none;
    const auto unit = [&](Argument argument) {
        return is_integer(problem.tensors[argument].type) ? 0x1p-4F : 1;
    };
    // A power of two that is normal in every type.
    const auto near = [](float scale) {
        return std::exp2(std::clamp(std::logb(scale), -10.F, 10.F));
    };
    auto& reorder = std::get<Reorder>(typical->operation);
    if (problem.has(src_scales)) {
        const bool follows_dst = !problem.has(dst_scales) && is_integer(problem.tensors[dst].type);
        reorder.src_scale =
            follows_dst ? near(reorder.dst_scale * unit(src) / unit(dst)) : unit(src);
    }
    if (problem.has(dst_scales))
        reorder.dst_scale = near(reorder.src_scale / unit(src) * unit(dst));
    return typical;
}

/// Gives each element the value `draw(random)`, whatever the order in which they are visited.
void fill_input(const Problem& problem, Argument argument, const Random& random,
                const Buffers& inputs, auto draw) {
    if (!problem.reads(argument)) return;
    const Tensor& tensor = problem.tensors[argument];
    const Random stream = random.fork(static_cast<std::uint64_t>(argument));
    fill_by_place(tensor, logical_indices(tensor), inputs[argument], [&](std::uint64_t place) {
        Random own = stream.fork(place);
        return encode(tensor.type, draw(own));
    });
}

/// Channels differ by up to four times, so a value from another channel shows. With `exact`, the
/// scales are powers of two that turn whole numbers into halves, quarters and so on.
void fill_scales(const Problem& problem, const Problem& typical, const Draw& draw, bool exact,
                 const Buffers& inputs) {
    for (const Argument data : {src, dst}) {
        const double usual = typical.quantization(data).scale;
        fill_input(problem, data == src ? src_scales : dst_scales, draw.random, inputs,
                   [&](Random& random) {
                       if (draw.kind == DataKind::tame) return std::exp2(random.integer(-4, -2));
                       if (!exact) return usual * random.magnitude(-1, 1);
                       return std::ldexp(usual, random.below(3) * (data == src ? -1 : 1));
                   });
    }
}

/// Any value that both the data and the zero points can hold.
void fill_zero_points(const Problem& problem, const Draw& draw, const Buffers& inputs) {
    for (const Argument data : {src, dst}) {
        const Argument input = data == src ? src_zero_points : dst_zero_points;
        const Format stored = format_of(problem.tensors[data].type);
        const Format own = format_of(problem.tensors[input].type);
        const double most = draw.kind == DataKind::tame ? 2 : Quantization::largest_zero_point;
        const auto low = static_cast<int>(std::max({stored.lowest, own.lowest, -most}));
        const auto high = static_cast<int>(std::min({stored.highest, own.highest, most}));
        fill_input(problem, input, draw.random, inputs,
                   [&](Random& random) { return random.integer(low, high); });
    }
}

/// A result that lies halfway between two values of `output`, or just past an end of it. Most are
/// within `reach` of `centre`.
double awkward_result(const Format& output, double centre, double reach, Random& random) {
    if (random.one_in(8)) {
        const double end = random.one_in(2) ? output.lowest : output.highest;
        return end + output.ulp(end) * random.integer(-4, 4) / 2;
    }
    if (output.epsilon == 0) {
        // Further out, f32 holds no halves.
        reach = std::min(reach, random.one_in(4) ? 0x1p23 : 300);
        const double low = std::max(output.lowest, centre - reach);
        const double high = std::min(output.highest, centre + reach);
        return std::floor(random.real(low, high)) + 0.5;
    }
    // The ties of subnormal numbers need code of their own in a conversion by integer instructions.
    const int top = std::ilogb(std::clamp(reach, 1.0, output.highest)) + 1;
    const int bottom = random.one_in(4) ? std::ilogb(output.smallest) - 1 : top - 12;
    const double below = output.round_down(random.magnitude(bottom, top));
    return random.either_sign(below + output.ulp(below) / 2);
}

/// Writes src so that, with the scales and zero points that are in place, the results are awkward.
void aim_source(const Problem& problem, Random random, const Buffers& inputs) {
    struct Parameter {
        Locator locator;
        PerElement<double> values;
    };
    const Tensor& tensor = problem.tensors[src];
    const Quantization from = problem.quantization(src);
    const Quantization to = problem.quantization(dst);
    const std::array<double, 4> single_values{from.scale, to.scale, 1.0 * from.zero_point,
                                              1.0 * to.zero_point};
    std::vector<Parameter> parameters;
    parameters.reserve(quantization_inputs.size());
    for (const Argument argument : quantization_inputs) {
        parameters.push_back({Locator(problem.tensors[argument], tensor)});
        parameters.back().values.fill(single_values.at(parameters.size() - 1));
    }
    const auto& source_scales = parameters[0].values;
    const auto& output_scales = parameters[1].values;
    const auto& source_zeros = parameters[2].values;
    const auto& output_zeros = parameters[3].values;
    const Format input = format_of(tensor.type);
    const Format output = format_of(problem.tensors[dst].type);
    Locator memory(tensor);
    PerElement<double> values;
    for_each_box(whole(tensor), [&](const Box& box) {
        for (std::size_t index = 0; index < parameters.size(); ++index) {
            const Argument argument = quantization_inputs.at(index);
            auto& [locator, numbers] = parameters[index];
            if (problem.has(argument)) load(locator, box, inputs[argument], numbers);
        }
        for (std::int64_t at = 0, count = box.size(); at < count; ++at) {
            const double gain = source_scales[at] / output_scales[at];
            const double zero = output_zeros[at];
            const double result = awkward_result(output, zero, input.highest * gain, random);
            const double nearest = input.round((result - zero) / gain + source_zeros[at]);
            values[at] = nearest + random.pick(std::array{0, 0, 0, 0, 1, -1}) * input.ulp(nearest);
        }
        store(memory, box, inputs[src], values);
    });
}

/// How many neighbours share an element of an input; 1 where it is broadcast or absent.
std::int64_t group_size(const Problem& problem, Argument input, int dimension) {
    const std::int64_t size = problem.tensors[input].sizes[dimension];
    return size > 1 ? problem.tensors[dst].sizes[dimension] / size : 1;
}

class ReorderRules final : public ElementwiseRules {
public:
    [[nodiscard]] Hints hints(const Problem& problem) const override {
        const Coding output(problem, dst);
        const reference::Format format = reference::format_of(output.type);
        // The ends of dst, the ends of the integers that a conversion may pass through, and where
        // f32 stops holding halves and then integers.
        Hints hints{.thresholds = {format.lowest, format.highest, format.smallest / 2, 0x1p15,
                                   -0x1p15, 0x1p16, 0x1p31, -0x1p31, 0x1p22, -0x1p22, 0x1p24}};
        for (double& threshold : hints.thresholds) threshold = output.number(threshold);
        return hints;
    }

    [[nodiscard]] int hunting_variants(const Problem& problem) const override {
        // A copy has no use for every class of value: shuffled ones and the first stretches will
        // do.
        if (only_copies(problem)) return 2;
        return 1 + elementwise_variants(*with_typical_scales(problem), hints(problem));
    }

    void fill(const Problem& problem, const Draw& draw, const Buffers& inputs) const override {
        if (only_copies(problem)) return fill_elementwise(problem, hints(problem), draw, inputs);
        const std::unique_ptr<Problem> typical = with_typical_scales(problem);
        const bool hunts = draw.kind == DataKind::hunting;
        const bool aims = hunts && draw.variant == aimed_variant;
        fill_scales(problem, *typical, draw, aims, inputs);
        fill_zero_points(problem, draw, inputs);
        if (aims) {
            // Anything else in the old dst would move the results off their ties.
            fill_input(problem, dst, draw.random, inputs, [](Random&) { return 0.0; });
            return aim_source(problem, draw.random, inputs);
        }
        const int variant = hunts && draw.variant > aimed_variant ? draw.variant - 1 : draw.variant;
        fill_elementwise(*typical, hints(problem), {draw.kind, variant, draw.random}, inputs);
    }

    /// Groups stay whole if there is room for one.
    [[nodiscard]] Problem cropped(const Problem& problem, int dimension,
                                  std::int64_t size) const override {
        std::int64_t unit = 1;
        for (const Argument input : quantization_inputs) {
            unit = std::lcm(unit, group_size(problem, input, dimension));
        }
        if (size >= unit) size -= size % unit;
        Problem part = Rules::cropped(problem, dimension, size);
        for (const Argument input : quantization_inputs) {
            const std::int64_t group = group_size(problem, input, dimension);
            if (group == 1) continue;
            Shape shape = problem.tensors[input].shape();
            shape[dimension] = size / std::gcd(size, group);
            part.tensors[input] = make_tensor(problem.tensors[input].type, shape);
        }
        return part;
    }

    [[nodiscard]] Threshold benchdnn_threshold(const Problem& problem,
                                               Argument output) const override {
        return {.relative = reference::format_of(problem.tensors[output].type).epsilon};
    }
};

}  // namespace

const Rules& reorder_rules() {
    static const ReorderRules rules;
    return rules;
}

}  // namespace benchrvv
