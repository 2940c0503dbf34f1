// Compiles the calls that include the same files with the same flags in one unit. A unit is split
// only where its calls would harm each other.
#pragma once

#include <cstddef>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "driver/source/cache.hpp"
#include "driver/source/object.hpp"

namespace benchrvv::source {

struct SharedUnit {
    Object object;
    std::size_t statements = 0;
    /// Whether the calls have left the code of the exported functions as it is without them.
    bool has_plain_exports = false;
    /// The symbols that it needs from other files.
    std::set<std::string> imports;
};

struct CompiledCall {
    /// Null if the call does not compile.
    std::shared_ptr<const SharedUnit> unit;
    /// Among the unit's statements.
    std::size_t index = 0;
    std::string error;
};

/// One for each recipe. The objects stay in the workshop.
std::vector<CompiledCall> compile_calls(std::span<const Recipe> recipes, const Workshop& workshop);

}  // namespace benchrvv::source
