#include "driver/process/coverage.hpp"

#include <cstdlib>
#include <sstream>

#include <fmt/format.h>

namespace benchrvv {

std::vector<std::string> Coverage::emulator_arguments() const {
    return {"-d",       "in_asm",
            "-D",       fmt::format("/proc/self/fd/{}", log_descriptor),
            "-dfilter", fmt::format("{:#x}..{:#x}", instructions_.front(), instructions_.back())};
}

void Coverage::add(const Descriptor& log) {
    std::istringstream lines(contents_of(log));
    const std::scoped_lock lock(mutex_);
    bool has_instructions = false;
    // 0x000302a4:  5a102013          slti                    zero,zero,1441
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("0x")) continue;
        executed_.insert(std::strtoull(line.c_str(), nullptr, 16));
        has_instructions = true;
    }
    if (!has_instructions && !lines.view().empty()) is_known_ = false;
}

}  // namespace benchrvv
