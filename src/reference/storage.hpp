// Moves the elements of a box between a tensor's memory and plain arrays.
#pragma once

#include <cstdint>
#include <span>

#include "reference/walk.hpp"

namespace benchrvv::reference {

void load(Locator& locator, const Box& box, const void* data, PerElement<double>& values);
void load(Locator& locator, const Box& box, const void* data, PerElement<std::uint32_t>& bits);

void store(Locator& locator, const Box& box, void* data, const PerElement<double>& values);
void store(Locator& locator, const Box& box, void* data, const PerElement<std::uint32_t>& bits);

// For plain arrays, of the types of `--custom` too. An integer of 64 bits may be rounded.
void load(DataType type, const void* data, std::span<double> values);
void store(DataType type, void* data, std::span<const double> values);

}  // namespace benchrvv::reference
