// A case of `--custom` has only its sizes. Each target's program adds the buffers, which may depend
// on the VLEN and on macros, and its reference becomes the oracle.
#pragma once

#include <deque>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "driver/run/trial.hpp"
#include "driver/run/user_reference.hpp"

namespace benchrvv {

/// Trials that can share their data and what is expected of it, with their complete case.
struct SharedCase {
    Case test_case;
    std::vector<Trial> trials;
};

/// Trials share a case if they have the same buffers, and their references agree on one set of
/// data. A trial that cannot go on is in none, and its result says why. Throws InputError for a
/// range or for inline values that do not fit an input.
std::deque<SharedCase> complete_custom_case(
    const Case& test_case, std::span<const Trial> trials, UserReference& reference,
    const std::function<std::string(const Case&)>& reason_to_skip);

}  // namespace benchrvv
