// Results in words, the same in every format.
#pragma once

#include <string>
#include <string_view>

#include "driver/results/record.hpp"

namespace benchrvv::results {

/// The inputs of a wrong element, its acceptable interval and its error.
std::string describe(const WrongValue& value);

/// The record's reason on one line, and whether `--expect-fail` lists it.
std::string reason_of(const Record& record);

/// Quoted if a shell would not take it as one plain word.
std::string shell_word(std::string_view text);

}  // namespace benchrvv::results
