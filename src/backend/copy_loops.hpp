// The only vector code of the copy backend.
#pragma once

#include <cstddef>
#include <cstdint>

namespace benchrvv {

void copy_bytes(const std::uint8_t* from, std::uint8_t* to, std::size_t count);
void read_bytes(const std::uint8_t* from, std::size_t count);
void write_bytes(std::uint8_t* to, std::size_t count);

}  // namespace benchrvv
