// How a pass of batch normalization walks its tensors so that vectors stay full.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "kernels/planner.hpp"

namespace benchrvv {

/// Rows of elements that vectors run along: `nest.axes[0]` is a row, `nest.axes[1]` counts the
/// rows, and any further axes repeat the whole.
struct Panel {
    // The places of the tensors in the nest.
    static constexpr std::size_t input = 0;
    static constexpr std::size_t output = 1;
    static constexpr std::size_t channel = 2;

    Nest nest;
    /// If not, each row lies in one channel. If so, every row crosses the same channels in the
    /// same way: `repeats` times over `channels` neighbours, with `run` elements of each.
    bool crosses_channels = false;
    std::int64_t repeats = 1;
    std::int64_t channels = 1;
    std::int64_t run = 1;
    /// For each element of a row, the distance in bytes from the first channel's f32 to its own.
    /// Empty where a row is simply one element of each channel.
    std::vector<std::uint32_t> channel_offsets;

    [[nodiscard]] std::int64_t width() const { return nest.axes[0].size; }
    [[nodiscard]] bool contiguous() const {
        return nest.axes[0].strides[input] == 1 && nest.axes[0].strides[output] == 1;
    }
};

enum class PassKind : std::uint8_t {
    /// Rows follow in storage order.
    transform,
    /// The rows of a panel belong to the same channels, so that sums stay in registers.
    sum,
};

/// The panels of one of `parts` even parts of two layouts of one shape, for vectors of `lanes`.
std::vector<Panel> plan_panels(const Tensor& input, const Tensor& output, PassKind kind,
                               std::int64_t lanes, int parts, int part);

/// A corner of the tensor with every channel: enough values for a fair guess at the means.
Tensor sample_of(const Tensor& tensor);

}  // namespace benchrvv
