#include "driver/families/norm/geometry.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "driver/grammar/descriptor.hpp"
#include "driver/grammar/text.hpp"

namespace benchrvv::cli {
namespace {

constexpr std::int64_t default_minibatch = 2;
constexpr std::array<std::string_view, 7> keys{"mb", "ic", "id", "ih", "iw", "eps", "g"};

/// A size of 0 is as good as none.
std::optional<std::int64_t> if_given(std::int64_t size) {
    return size == 0 ? std::nullopt : std::optional(size);
}

}  // namespace

float parse_epsilon(std::string_view text) {
    const float epsilon = parse_finite_float(text);
    if (std::signbit(epsilon)) refuse("eps cannot be negative");
    return epsilon;
}

Geometry parse_geometry(std::string_view text, bool has_groups) {
    const std::string_view driver = has_groups ? "gnorm" : "bnorm";
    const std::string_view example = has_groups ? "mb2g4ic16ih7iw7" : "mb2ic16ih7iw7";
    Geometry geometry;
    std::array<std::int64_t, 5> sizes{default_minibatch};
    for (const KeyedNumber& part : split_at_keys(text, true)) {
        if (part.key.empty()) refuse("a {} descriptor is written like {}", driver, example);
        const std::size_t index = find_name(part.key, Names(keys).first(has_groups ? 7 : 6), "key");
        if (keys.at(index) == "eps") {
            geometry.epsilon = parse_epsilon(part.number);
        } else {
            (keys.at(index) == "g" ? geometry.groups : sizes.at(index)) = part.integer();
        }
    }
    const auto [minibatch, channels, depth, height, width] = sizes;
    if (channels == 0) refuse("a {} descriptor needs a positive ic, as in {}", driver, example);
    if (has_groups && geometry.groups == 0) {
        refuse("a gnorm descriptor needs a positive g, the number of groups, as in {}", example);
    }
    geometry.shape = spatial_dimensions(if_given(depth), if_given(height), if_given(width));
    geometry.shape.insert(geometry.shape.begin(), {minibatch, channels});
    return geometry;
}

std::vector<Outline> geometry_outlines(bool has_groups) {
    // With groups, the second dial counts them, and the third is the channels of one.
    const auto descriptor = [has_groups](Point sizes) {
        const std::int64_t groups = has_groups ? sizes[1] : 0;
        if (has_groups) sizes[2] *= groups;
        if (has_groups) sizes.erase(sizes.begin() + 1);
        return spell_geometry({sizes, groups});
    };
    std::vector<Outline> outlines;
    // Only a tag such as `nc` needs a rank of 2, so that one comes late.
    for (const int rank : {3, 2, 4, 5}) {
        outlines.push_back({.dials = std::vector<Dial>(rank + (has_groups ? 1 : 0)),
                            .descriptor = descriptor,
                            .suits_backends = rank == 3});
    }
    return outlines;
}

std::string spell_geometry(const Geometry& geometry) {
    const Shape& shape = geometry.shape;
    std::string text = shape[0] == default_minibatch ? "" : fmt::format("mb{}", shape[0]);
    if (geometry.groups != 0) text += fmt::format("g{}", geometry.groups);
    text += fmt::format("ic{}", shape[1]);
    const auto spatial = std::span(shape).subspan(2);
    const bool all_equal =
        std::ranges::adjacent_find(spatial, std::not_equal_to()) == spatial.end();
    for (std::size_t index = 0; index < spatial.size() && (index == 0 || !all_equal); ++index) {
        text += fmt::format("{}{}", keys.at(5 - spatial.size() + index), spatial[index]);
    }
    return geometry.epsilon == Geometry{}.epsilon ? text : text + "eps" + to_text(geometry.epsilon);
}

}  // namespace benchrvv::cli
