#include "kernels/pipeline/tiling.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

namespace benchrvv::pipeline {
namespace {

/// The longest row that is worth building from a short period, in vectors.
constexpr std::int64_t row_vectors = 4;

/// Makes one axis two, the inner of `chunk` iterations. Returns what that leaves over.
std::optional<Nest> split(Nest& nest, std::size_t axis, std::int64_t chunk) {
    const std::int64_t size = nest.axes[axis].size;
    std::optional<Nest> rest;
    if (size % chunk != 0) rest = nest.slice(axis, size - size % chunk, size % chunk);
    Axis outer{size / chunk, nest.axes[axis].strides};
    for (std::int64_t& stride : outer.strides) stride *= chunk;
    nest.axes[axis].size = chunk;
    if (outer.size > 1) {
        nest.axes.insert(nest.axes.begin() + static_cast<std::ptrdiff_t>(axis) + 1,
                         std::move(outer));
    }
    return rest;
}

/// Whether some tensor repeats its inner axes along this one, as a bias does in nhwc.
bool repeats_a_pattern(const Nest& nest, std::size_t axis) {
    for (std::size_t tensor = 0; tensor < nest.offsets.size(); ++tensor) {
        const auto varies = [&](const Axis& inner) { return inner.strides[tensor] != 0; };
        if (!varies(nest.axes[axis]) &&
            std::ranges::any_of(std::span(nest.axes).first(axis), varies)) {
            return true;
        }
    }
    return false;
}

/// The fewest periods, side by side, that leave at most an eighth of the lanes idle.
std::int64_t periods_in_row(std::int64_t period, std::int64_t lanes) {
    for (std::int64_t vectors = 1; vectors <= row_vectors; ++vectors) {
        const std::int64_t periods = vectors * lanes / period;
        if (8 * periods * period >= 7 * vectors * lanes) return periods;
    }
    return 1;
}

/// The axis along which some tensor is dense although it is strided along the first, if any.
std::size_t transposed_axis(const Nest& nest) {
    for (std::size_t tensor = 1; tensor < nest.offsets.size(); ++tensor) {
        if (nest.axes[0].strides[tensor] <= 1) continue;
        for (std::size_t axis = 1; axis < nest.axes.size(); ++axis) {
            if (nest.axes[axis].strides[tensor] == 1) return axis;
        }
    }
    return 0;
}

class Cutter {
public:
    Cutter(const TileLimits& limits, std::vector<Tiling>& tilings)
        : limits_(limits), tilings_(tilings) {}

    void cut(Nest nest) {
        const std::size_t across = transposed_axis(nest);
        if (across != 0 && !fits(std::span(nest.axes).first(across + 1))) {
            block_transposition(nest, across);
        }
        grow({std::move(nest)}, 1);
    }

private:
    /// A little over the limit is better than a sliver of a second tile.
    [[nodiscard]] bool fits(std::int64_t elements) const {
        return elements <= limits_.elements + limits_.elements / 4;
    }

    [[nodiscard]] bool fits(std::span<const Axis> axes) const {
        std::int64_t elements = 1;
        for (const Axis& axis : axes) elements *= axis.size;
        return fits(elements);
    }

    /// Puts a short run and the transposed axis innermost, so that a tile uses whole cache lines
    /// of both layouts.
    void block_transposition(Nest& nest, std::size_t across) {
        const std::int64_t depth = std::min(nest.axes[across].size, cache_line_bytes / 2);
        const std::int64_t run =
            std::max<std::int64_t>(limits_.elements / depth / limits_.lanes, 1) * limits_.lanes;
        if (nest.axes[0].size > run) {
            const std::size_t count = nest.axes.size();
            if (auto rest = split(nest, 0, run)) cut(std::move(*rest));
            across += nest.axes.size() - count;
        }
        const auto moved = nest.axes.begin() + static_cast<std::ptrdiff_t>(across);
        std::rotate(nest.axes.begin() + 1, moved, moved + 1);
    }

    /// Takes `chunk` iterations of the next axis into the tile, which has `inner` elements so far.
    void take(Tiling& tiling, std::int64_t inner, std::int64_t chunk) {
        if (auto rest = split(tiling.nest, tiling.axes, chunk)) {
            grow({std::move(*rest), tiling.axes, tiling.row_axes}, inner);
        }
        ++tiling.axes;
    }

    void grow(Tiling tiling, std::int64_t inner) {
        while (tiling.axes < tiling.nest.axes.size()) {
            const std::int64_t size = tiling.nest.axes[tiling.axes].size;
            if (tiling.row_axes == 0 && inner >= row_vectors * limits_.lanes) {
                tiling.row_axes = tiling.axes;
            }
            if (tiling.row_axes == 0 && repeats_a_pattern(tiling.nest, tiling.axes)) {
                const std::int64_t periods = periods_in_row(inner, limits_.lanes);
                if (size >= 2 * periods && fits(inner * periods)) {
                    if (periods > 1) take(tiling, inner, periods);
                    inner *= periods;
                    tiling.row_axes = tiling.axes;
                    continue;
                }
            }
            if (!fits(inner * size)) {
                const std::int64_t most = limits_.elements / inner;
                const std::int64_t whole = limits_.lanes / std::gcd(limits_.lanes, inner);
                if (most > 1) take(tiling, inner, most >= whole ? most - most % whole : most);
                break;
            }
            inner *= size;
            ++tiling.axes;
        }
        if (tiling.row_axes == 0) tiling.row_axes = tiling.axes;
        tilings_.push_back(std::move(tiling));
    }

    const TileLimits& limits_;
    std::vector<Tiling>& tilings_;
};

}  // namespace

void cut_into_tiles(Nest nest, const TileLimits& limits, std::vector<Tiling>& tilings) {
    Cutter(limits, tilings).cut(std::move(nest));
}

}  // namespace benchrvv::pipeline
