// The values of one input of an element-wise problem, in no particular order.
#pragma once

#include <cstdint>
#include <vector>

#include "driver/data/draw.hpp"
#include "driver/data/hints.hpp"

namespace benchrvv {

/// The bits of a tensor's first elements. A larger tensor goes on with pieces of them.
using Stock = std::vector<std::uint32_t>;

/// Holds every 16-bit value, and every pair of 8-bit values.
inline constexpr std::int64_t stock_capacity = 65536;

/// Rounds the values to the type. For u8 it drops their signs.
Stock encode_stock(DataType type, const std::vector<double>& values);

/// `subject` is the stock of `hints.subject`, unless that is the one to make.
Stock make_stock(const Problem& problem, const Hints& hints, Argument argument, DataKind kind,
                 const Stock& subject, Random random);

}  // namespace benchrvv
