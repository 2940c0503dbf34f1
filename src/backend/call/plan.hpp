#pragma once

#include <string>

#include "backend/call/variables.hpp"

namespace benchrvv::call {

/// A line for each variable, with what the statement gets in it. scripts/mutants reads these too.
std::string plan_of(const Problem& problem, const Variables& variables);

}  // namespace benchrvv::call
