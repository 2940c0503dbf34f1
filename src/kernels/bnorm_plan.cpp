#include "kernels/bnorm_plan.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace benchrvv {
namespace {

// Below this, a row of one channel costs more in overhead than spreading coefficients over lanes.
constexpr std::int64_t short_run = 16;
// Below this, strided access along a longer axis beats a nearly empty vector.
constexpr std::int64_t hopeless_width = 5;
// Loading a strip's coefficients through indices costs about as much as this many rows.
constexpr std::int64_t gather_cost = 3;
constexpr std::int64_t max_indexed_width = std::int64_t{1} << 22;
constexpr std::int64_t least_sample = 32;
constexpr std::int64_t sample_divisor = 32;

std::int64_t divide_up(std::int64_t value, std::int64_t divisor) {
    return (value + divisor - 1) / divisor;
}

Axis unit_axis() {
    return {1, {1, 1, 0}};
}

bool is_spatial(const Axis& axis) {
    return axis.strides[Panel::channel] == 0;
}

/// Whether `outer` goes on in both layouts where `inner` ends.
bool adjoins(const Axis& inner, const Axis& outer) {
    return inner.strides[Panel::input] * inner.size == outer.strides[Panel::input] &&
           inner.strides[Panel::output] * inner.size == outer.strides[Panel::output];
}

void move_axis(Nest& nest, std::vector<Axis>::iterator axis, std::ptrdiff_t place) {
    std::rotate(nest.axes.begin() + place, axis, axis + 1);
}

/// Makes the rows a spatial axis: the next one if there is one, or else a single row.
void choose_spatial_rows(Nest& nest) {
    const auto rows = std::find_if(nest.axes.begin() + 1, nest.axes.end(), is_spatial);
    if (rows == nest.axes.end()) {
        nest.axes.insert(nest.axes.begin() + 1, unit_axis());
    } else {
        move_axis(nest, rows, 1);
    }
}

/// How many rows to join into one, for the fewest strips.
std::int64_t best_repeats(std::int64_t width, std::int64_t rows, std::int64_t lanes) {
    const auto cost = [&](std::int64_t repeats) {
        const std::int64_t setup = repeats == 1 ? 1 : gather_cost;
        return divide_up(repeats * width, lanes) * (rows / repeats + setup) +
               divide_up(rows % repeats * width, lanes) * (1 + setup);
    };
    const std::int64_t most = std::clamp<std::int64_t>(8 * lanes / width, 1, rows);
    return std::ranges::min(std::views::iota(std::int64_t{1}, most + 1), {}, cost);
}

/// Joins every `repeats` rows of a panel that crosses channels.
Panel joined(Panel panel, std::int64_t repeats) {
    panel.repeats = repeats;
    panel.nest.axes[0].size *= repeats;
    panel.nest.axes[1].size /= repeats;
    for (std::int64_t& stride : panel.nest.axes[1].strides) stride *= repeats;
    if (panel.width() == panel.channels) return panel;
    panel.channel_offsets.resize(panel.width());
    for (std::int64_t lane = 0; lane < panel.width(); ++lane) {
        panel.channel_offsets[lane] = lane / panel.run % panel.channels * sizeof(float);
    }
    return panel;
}

void add_crossing(Panel panel, std::int64_t lanes, std::vector<Panel>& panels) {
    panel.crosses_channels = true;
    panel.channels = panel.width() / panel.run;
    choose_spatial_rows(panel.nest);
    const std::int64_t rows = panel.nest.axes[1].size;
    const std::int64_t repeats = adjoins(panel.nest.axes[0], panel.nest.axes[1])
                                     ? best_repeats(panel.width(), rows, lanes)
                                     : 1;
    panels.push_back(joined(panel, repeats));
    if (const std::int64_t rest = rows % repeats; rest > 0) {
        panel.nest = panel.nest.slice(1, rows - rest, rest);
        panels.push_back(joined(panel, rest));
    }
}

void add_panels(Nest nest, PassKind kind, std::int64_t lanes, std::vector<Panel>& panels) {
    std::vector<Axis>& axes = nest.axes;
    const bool joins = axes.size() > 1 && adjoins(axes[0], axes[1]);
    if (axes[0].size < hopeless_width && !joins) {
        move_axis(nest, std::ranges::max_element(axes, {}, &Axis::size), 0);
    }
    if (is_spatial(axes[0]) && axes[0].size < std::max(short_run, lanes / 4) && axes.size() > 1 &&
        adjoins(axes[0], axes[1]) && axes[1].strides[Panel::channel] == 1 &&
        axes[0].size * axes[1].size <= max_indexed_width) {
        const std::int64_t run = axes[0].size;
        axes[0].size *= axes[1].size;
        axes.erase(axes.begin() + 1);
        return add_crossing({.nest = nest, .run = run}, lanes, panels);
    }
    if (axes[0].strides[Panel::channel] == 1) return add_crossing({.nest = nest}, lanes, panels);

    // Blocks that do not divide each other can leave an innermost axis that skips channels.
    if (!is_spatial(axes[0])) axes.insert(axes.begin(), unit_axis());
    if (kind == PassKind::sum || axes.size() == 1) choose_spatial_rows(nest);
    panels.push_back({.nest = nest});
}

}  // namespace

std::vector<Panel> plan_panels(const Tensor& input, const Tensor& output, PassKind kind,
                               std::int64_t lanes, int parts, int part) {
    Shape channel_shape(input.rank, 1);
    channel_shape[1] = input.sizes[1];
    const std::array tensors{input, output, make_tensor(DataType::f32, channel_shape)};
    std::vector<Panel> panels;
    for (const Nest& nest : even_part(plan(tensors), parts, part, input.type)) {
        add_panels(nest, kind, lanes, panels);
    }
    return panels;
}

Tensor sample_of(const Tensor& tensor) {
    Tensor sample = tensor;
    if (tensor.elements() == 0) return sample;
    const std::int64_t values = tensor.elements() / tensor.sizes[1];
    std::int64_t wanted = std::max(least_sample, values / sample_divisor);
    const std::vector<int> order = tensor.storage_order();
    for (const int dimension : std::views::reverse(order)) {
        if (dimension == 1) continue;
        sample.sizes[dimension] = std::min(tensor.sizes[dimension], wanted);
        wanted = divide_up(wanted, sample.sizes[dimension]);
    }
    return sample;
}

}  // namespace benchrvv
