// The options that go with `--custom`.
#pragma once

#include <string_view>

#include "driver/options.hpp"

namespace benchrvv::cli {

/// Throws std::invalid_argument with the cause.
void add_buffers(Options& options, std::string_view text, Access access);

/// After all options are known. Throws InputError if those of `--custom` do not go together.
void settle_custom(Options& options);

/// Gives a case of `--custom` the names of its sizes. Throws InputError if it does not suit the
/// options.
void name_sizes(Case& test_case, const Options& options);

}  // namespace benchrvv::cli
