#pragma once

#include <cstdint>
#include <functional>

#include "driver/case.hpp"
#include "driver/data/fill.hpp"

namespace benchrvv {

/// Looks for the simplest case for which `fails` still holds: fewer options, a smaller shape, and
/// few and short inline values. Gives `failing` itself if there is none. `kind` and `seed` are
/// those that a check fills the inputs with. It gives up on further steps after about a minute.
Case shrink(const Case& failing, DataKind kind, std::uint64_t seed,
            const std::function<bool(const Case&)>& fails);

}  // namespace benchrvv
