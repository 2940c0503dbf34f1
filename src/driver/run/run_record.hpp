#pragma once

#include <span>

#include "backend/protocol.hpp"
#include "driver/json.hpp"
#include "driver/run/setup.hpp"

namespace benchrvv {

/// The `run` block of the result document: the command, its settings and the machine.
Json describe_run(const Setup& setup, std::span<const protocol::Hello> hellos);

}  // namespace benchrvv
