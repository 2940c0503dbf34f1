#include <array>

#include "driver/cli/family.hpp"

#define BENCHRVV_FAMILIES(X) X(eltwise) X(binary) X(bnorm) X(matrix)

namespace benchrvv::cli {

// Each is defined in the file of its name.
#define BENCHRVV_DECLARE_FAMILY(name) const Family& name##_family();
BENCHRVV_FAMILIES(BENCHRVV_DECLARE_FAMILY)

std::span<const Family* const> families() {
#define BENCHRVV_FAMILY_ADDRESS(name) &name##_family(),
    static const std::array all{BENCHRVV_FAMILIES(BENCHRVV_FAMILY_ADDRESS)};
    return all;
}

}  // namespace benchrvv::cli
