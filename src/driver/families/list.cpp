#include "driver/families/list.hpp"

#include <algorithm>
#include <array>

namespace benchrvv::cli {

std::span<const Family* const> families() {
#define BENCHRVV_FAMILY_ADDRESS(Type, name) &name##_family(),
    static const std::array all{BENCHRVV_FAMILIES(BENCHRVV_FAMILY_ADDRESS) & custom_family()};
    return all;
}

const Family* find_family(std::string_view name) {
    const auto found = std::ranges::find_if(
        families(), [&](const Family* family) { return family->about().name == name; });
    return found == families().end() ? nullptr : *found;
}

}  // namespace benchrvv::cli
