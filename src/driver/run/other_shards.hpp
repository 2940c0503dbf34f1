// A shard may happen to get no case that one of the kernels takes. That is no fault, as long as
// the kernel takes a case of another shard.
#pragma once

#include <set>
#include <string>

#include "driver/run/setup.hpp"

namespace benchrvv {

/// Those of `backends` that accept some case of the whole batch. They only prepare the cases.
std::set<std::string> used_in_any_shard(const std::set<std::string>& backends, Setup setup);

}  // namespace benchrvv
