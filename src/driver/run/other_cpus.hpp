// Calls on the CPUs that make other choices than the main one.
#pragma once

#include <optional>

#include "driver/run/calls.hpp"
#include "driver/run/trial.hpp"

namespace benchrvv {

/// How to start a target's backend on such a CPU, if the emulator has one.
std::optional<Launch> launch_on_other(const Setup& setup, const Target& target, CpuKind cpu);

/// Leaves out of the trial the CPUs that need not run the case. A large case is spared a CPU when a
/// ragged part of it passes there, which shows as much in a fraction of the time.
/// It leaves `job.memory` without the case's data.
Trial with_needed_cpus(const Job& job, Trial trial);

/// Prepares `problem` on one of the other CPUs. False if the backend refuses it there.
bool prepare_on(const Trial& trial, CpuKind cpu, const Problem& problem);

/// With `--gdb`, makes a call that failed on another backend than the main one once more, for the
/// debugger.
void offer_to_debugger(const Job& job, const Backend& failed, const CheckedCall& call);

}  // namespace benchrvv
