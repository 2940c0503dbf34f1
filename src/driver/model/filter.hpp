#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchrvv {

/// What a program from the PATH prints for an input, whatever its exit status. Its messages are
/// dropped. Nothing if it cannot be started.
std::optional<std::string> run_filter(std::vector<std::string> command, std::string_view input);

}  // namespace benchrvv
