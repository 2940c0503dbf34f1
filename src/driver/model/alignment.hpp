// Some cores trap on a vector element that is not aligned to its own size, and QEMU never does. So
// the addresses are worked out from the registers in QEMU's log.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "driver/process/emulator.hpp"

namespace benchrvv {

/// Runs a program in a new emulator with these further arguments. Every run must do the same, with
/// its code at the same addresses. It may end early once `is_settled` says so.
using LoggedRun = std::function<void(const std::vector<std::string>& arguments,
                                     const std::function<bool()>& is_settled)>;

struct MisalignedAccess {
    /// The address of the instruction.
    std::uint64_t place = 0;
    std::string description;
};

/// The first load or store of a misaligned element. It takes up to three runs: one lists
/// the code, one clears the accesses that a few values prove aligned, and one logs the others each
/// time. Throws UnreadableLog where a log does not tell.
std::optional<MisalignedAccess> first_misaligned_access(const Emulator& emulator,
                                                        const LoggedRun& run);

}  // namespace benchrvv
