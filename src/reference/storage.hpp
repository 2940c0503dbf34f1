// Moves the elements of a box between a tensor's memory and plain arrays.
#pragma once

#include <cstdint>

#include "reference/walk.hpp"

namespace benchrvv::reference {

void load(Locator& locator, const Box& box, const void* data, PerElement<double>& values);
void load(Locator& locator, const Box& box, const void* data, PerElement<std::uint32_t>& bits);

void store(Locator& locator, const Box& box, void* data, const PerElement<double>& values);
void store(Locator& locator, const Box& box, void* data, const PerElement<std::uint32_t>& bits);

}  // namespace benchrvv::reference
