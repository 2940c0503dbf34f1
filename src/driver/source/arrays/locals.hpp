// Compiles a file again so that the backend can fence the arrays on its stack.
#pragma once

#include <string>
#include <string_view>

#include "driver/source/elf_file.hpp"
#include "driver/source/object.hpp"

namespace benchrvv::source {

/// Whether any instruction of this code makes a pointer into the stack, or is a vector access to
/// it. Without one there is no array there.
bool points_into_stack(std::string_view code);

/// The new object has no merged static arrays, and is ELF even with `-flto`.
Object compile_with_fenced_locals(const Compiler& compiler, const Object& object,
                                  const std::string& path);

}  // namespace benchrvv::source
