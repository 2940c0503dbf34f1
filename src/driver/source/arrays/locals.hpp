// Compiles a file again so that the backend can fence the arrays on its stack.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "driver/source/object.hpp"

namespace benchrvv::source {

/// Whether any instruction of this code makes a pointer into the stack, or is a vector access to
/// it. Without one there is no array there.
bool points_into_stack(std::string_view code);

using FunctionNames = std::set<std::string, std::less<>>;

/// Most of a large file's time is saved by leaving out the `unused` functions that it exports.
/// The new object has no merged static arrays, and is ELF even with `-flto`.
Object compile_with_fenced_locals(const Compiler& compiler, const Object& object,
                                  const FunctionNames& unused, const std::string& path);

}  // namespace benchrvv::source
