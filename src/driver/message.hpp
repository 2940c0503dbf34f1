#pragma once

#include <cstdio>
#include <string>
#include <utility>

#include <fmt/format.h>

namespace benchrvv {

/// Writes a line to stderr. Unlike `fmt::print` it does not throw if that fails: a lost message
/// must not cost the results.
template <class... Arguments>
void tell(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    const std::string line = fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
    std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace benchrvv
