// The options and the descriptor of a family with two sources, as in `--sdt=f16:f32 8x16:1x16`.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "driver/grammar/family.hpp"

namespace benchrvv::cli {

template <class Value>
using Pair = std::array<Value, 2>;

/// What becomes of one value where there should be two.
enum class LoneValue : std::uint8_t { is_refused, stands_for_both };

/// `--sdt`
TypedAxis<Pair<DataType>> type_pair_axis(std::string help, LoneValue lone);
/// `--stag`
TypedAxis<Pair<std::string>> tag_pair_axis(std::string help);

/// `SHAPE:SHAPE`. A short second shape is padded with 1s, in the descriptor too.
Pair<Shape> parse_shapes(std::string& descriptor);

/// The source whose layout the tag `any` stands for.
class FirstSource {
public:
    FirstSource(DataType type, const Shape& shape, const std::string& tag, const Shape& strides);

    [[nodiscard]] const Tensor& tensor() const { return tensor_; }
    /// Another tensor of the problem, whose tag may be `any`.
    [[nodiscard]] Tensor follower(DataType type, const Shape& shape, const std::string& tag,
                                  const Shape& strides) const;
    /// The same for the output. In place, it gets the very layout of this source if its own is free
    /// or comes to the same. `why_not_in_place` judges the rest.
    [[nodiscard]] Tensor output(DataType type, const Shape& shape, const std::string& tag,
                                const Shape& strides, bool in_place) const;

private:
    Tensor tensor_;
    /// Empty if strides gave the layout.
    std::string tag_;
};

}  // namespace benchrvv::cli
