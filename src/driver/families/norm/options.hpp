// The options that the normalizations have in common.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "driver/grammar/attributes.hpp"
#include "driver/grammar/pairs.hpp"

namespace benchrvv::cli {

struct Flags {
    std::string letters;

    [[nodiscard]] bool has(char letter) const { return letters.find(letter) != letters.npos; }
};

TypedAxis<Direction> norm_direction_axis();
/// `--flags`. `letters` begins with GCH, and `more_help` explains the rest of them.
TypedAxis<Flags> flags_axis(std::string_view letters, std::string_view more_help,
                            std::vector<std::string_view> usual);
Parameter epsilon_parameter();

/// `--eps` for a family whose descriptor holds the value.
TypedAxis<std::optional<float>> replacing_epsilon_axis();

// The rest is for lnorm and gnorm, whose src and dst have each a type and a layout.

/// `--dt`
TypedAxis<Pair<DataType>> norm_types_axis();
void add_norm_values(Family& family, std::string_view population);
Attributes::Wanted norm_attributes();

Normalization make_normalization(Direction direction, float epsilon, const Flags& flags);

/// src and dst.
Pair<Tensor> make_norm_data(const Shape& shape, const Pair<DataType>& types,
                            const Pair<std::string>& tags, const std::vector<Shape>& strides,
                            bool in_place);

/// Adds the attributes to a problem that has its tensors. It may find the case invalid.
void finish_norm(Draft& draft, Problem& problem, const Attributes& attributes, bool in_place);

}  // namespace benchrvv::cli
