#pragma once

#include <functional>

#include "driver/case.hpp"
#include "driver/check/fill.hpp"
#include "driver/debug/sketch.hpp"
#include "driver/options.hpp"

namespace benchrvv {

/// Looks for the simplest case for which `fails` still holds: fewer options, a smaller shape, and
/// few and short inline values. Gives `failing` itself if there is none. `kind` is the data that a
/// check fills the inputs with. It gives up on further steps after about a minute.
/// The case stays one that each `--call` in `options` stands for.
Case shrink(const Case& failing, const Options& options, DataKind kind,
            const std::function<bool(const Case&)>& fails, const debug::AddBuffers& add_buffers);

}  // namespace benchrvv
