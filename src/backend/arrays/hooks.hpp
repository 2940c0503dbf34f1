// What the other code of a backend calls if it is a fenced copy of a user's program. Only such a
// copy links this folder, and everywhere else these functions are null.
#pragma once

#include <cstdint>

#include <benchrvv/kernel.hpp>

#include "backend/protocol.hpp"

namespace benchrvv::arrays {

/// Takes the program's arguments. After the statement's index they have four for each static array:
/// its address, its size, `thread` if that address is relative to the thread, and its description.
[[gnu::weak]] void fence_statics(int count, char** arguments);

/// The same kernel, which has fences around the arrays that it makes.
[[gnu::weak]] Kernel fenced(Kernel kernel);

/// Where an address lies, as in "4 bytes past the end of ...". Empty if it is beside no array.
[[gnu::weak]] protocol::Text locate(std::uintptr_t address);

}  // namespace benchrvv::arrays
