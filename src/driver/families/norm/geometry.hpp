// The descriptor of bnorm and gnorm, as in mb8g4ic16ih7eps1e-5.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <benchrvv/problem.hpp>

#include "driver/grammar/outline.hpp"

namespace benchrvv::cli {

struct Geometry {
    Shape shape;
    /// 0 in a descriptor of bnorm.
    std::int64_t groups = 0;
    float epsilon = Normalization{}.epsilon;
};

Geometry parse_geometry(std::string_view text, bool has_groups);
std::string spell_geometry(const Geometry& geometry);

std::vector<Outline> geometry_outlines(bool has_groups);

float parse_epsilon(std::string_view text);

}  // namespace benchrvv::cli
