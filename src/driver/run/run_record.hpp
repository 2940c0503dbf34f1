#pragma once

#include <span>

#include "backend/protocol.hpp"
#include "driver/results/record/run.hpp"
#include "driver/run/setup.hpp"

namespace benchrvv {

/// Only the members that the options decide.
results::Run describe_settings(const Options& options);

/// The same with the command and the machine. `hellos` are from the backends of the suite `first`.
results::Run describe_run(const Plan& plan, const Setups& setups, const Setup& first,
                          std::span<const protocol::Hello> hellos);

}  // namespace benchrvv
