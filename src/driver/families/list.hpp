// The options of every family, in the order of <benchrvv/families.hpp>.
#pragma once

#include <span>
#include <string_view>

#include "driver/grammar/family.hpp"

namespace benchrvv::cli {

// Each is defined in NAME/options.cpp.
#define BENCHRVV_DECLARE_FAMILY(Type, name) const Family& name##_family();
BENCHRVV_FAMILIES(BENCHRVV_DECLARE_FAMILY)

/// It has no operation of ours, so it is in no list but that of the drivers.
const Family& custom_family();

std::span<const Family* const> families();

/// Null if there is no such driver.
const Family* find_family(std::string_view name);

}  // namespace benchrvv::cli
