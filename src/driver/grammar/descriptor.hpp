// What the descriptors of several drivers share: a name at the end, ranges of sizes, and keys.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "driver/grammar/text.hpp"

namespace benchrvv::cli {

/// It stands for the shapes that the sweep derives.
inline constexpr std::string_view sweep_word = "sweep";

struct Descriptor {
    /// One, unless there are ranges. `8x16..64` stands for 8x16, 8x32 and 8x64, and several ranges
    /// double together.
    std::vector<std::string> bodies;
    std::string name;
};

/// Throws std::invalid_argument with the cause.
Descriptor parse_descriptor(std::string_view text);

/// A part of a descriptor such as `mb2ic16_ih7`. In a malformed one, either may be empty.
struct KeyedNumber {
    std::string_view key;
    std::string_view number;

    /// benchdnn takes a plus sign and leading zeros here.
    [[nodiscard]] std::int64_t integer(
        std::int64_t low = 0, std::int64_t high = std::numeric_limits<std::int64_t>::max()) const;
};

/// With `has_fractions`, a number may be written like `1.5e-3`.
std::vector<KeyedNumber> split_at_keys(std::string_view text, bool has_fractions);

/// The dimensions that a descriptor with keys stands for, with the width last. A missing width
/// copies the height, and a depth alone makes a cube.
template <class Dimension>
std::vector<Dimension> spatial_dimensions(const std::optional<Dimension>& depth,
                                          const std::optional<Dimension>& height,
                                          const std::optional<Dimension>& width) {
    if (depth) {
        if (height.has_value() != width.has_value()) {
            refuse("id goes with both ih and iw, or with neither");
        }
        return {*depth, height.value_or(*depth), width.value_or(*depth)};
    }
    if (height) return {*height, width.value_or(*height)};
    if (width) return {*width};
    return {};
}

}  // namespace benchrvv::cli
