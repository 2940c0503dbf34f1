// QEMU promises nothing about its log. So before a run relies on one, the emulator runs a few known
// instructions, and what we read in their log must be what they did.
#pragma once

#include "driver/process/emulator.hpp"

namespace benchrvv {

/// Throws UnreadableLog unless LogParser finds just the instructions that ran.
void require_readable_trace(const Emulator& emulator);

/// Throws UnreadableLog unless RegisterLog finds the values that the registers had.
void require_readable_registers(const Emulator& emulator);

}  // namespace benchrvv
