#pragma once

#include <nlohmann/json_fwd.hpp>

namespace benchrvv {

using Json = nlohmann::ordered_json;

}  // namespace benchrvv
