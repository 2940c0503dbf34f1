#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <benchrvv/problem.hpp>
#include "driver/contract.hpp"
#include "reference/reference.hpp"

namespace benchrvv {

/// The user's own data for one input, repeated to fill it. The order is the logical one, or the
/// storage order for matrix operations.
struct InlineValues {
    Argument argument = Argument::src;
    std::shared_ptr<const std::vector<double>> values;
    bool from_file = false;
    /// For `--custom`, where the argument is not known until the program has told its buffers.
    std::string name;
};

/// `--impl` and `--skip-impl`: substrings of the description that a backend gives its kernel.
struct ImplementationFilter {
    std::vector<std::string> names;
    bool skip = true;
};

/// One problem that the user asked for, as the command line spelled it.
struct Case {
    std::int64_t index = 0;
    /// The position of its suite in the run.
    std::size_t suite = 0;
    std::string driver;
    /// Means nothing when there is a `skip_reason`.
    Problem problem;
    /// The arguments that give exactly this case again, from `--DRIVER` to the descriptor.
    std::vector<std::string> words;
    /// The words without the name, the contract and the implementation filter, joined. It seeds the
    /// data.
    std::string identity;
    std::string name;
    /// The value of every option of the driver, defaults too, and `desc`, as text.
    std::vector<std::pair<std::string, std::string>> parameters;
    /// Whether a sweep has chosen it, and the names of the options that this sweep varies.
    bool is_swept = false;
    std::vector<std::string> varied;
    std::string skip_reason;
    std::vector<InlineValues> values;
    UserContract contract;
    reference::Oracle oracle = reference::built_in_oracle;
    ImplementationFilter filter;
    std::string perf_template;
};

}  // namespace benchrvv
