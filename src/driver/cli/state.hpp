// benchdnn's left-to-right state: options change it, and a descriptor takes it as it stands.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "driver/case.hpp"
#include "driver/cli/pattern.hpp"
#include "driver/cli/tokens.hpp"
#include "driver/contract.hpp"
#include "driver/grammar/family.hpp"

namespace benchrvv::cli {

struct State {
    const Family* family = nullptr;
    /// The list of each axis of the family.
    std::vector<Choices> lists;
    std::shared_ptr<const Pattern> match;
    ImplementationFilter filter;
    UserContract contract;
    std::string perf_template;
    /// From `--fails-as`.
    std::vector<std::string> failure_kinds;
    /// From `--kernel` in a file of known failures.
    std::vector<std::string> kernels;
    /// For a driver that we lack: the last word for each of its options, which nothing reads. For
    /// `--custom`: those that give an input its values.
    std::map<std::string, std::string> unread_options;
};

/// A descriptor and the options that hold for it.
struct Group {
    Token descriptor;
    State state;
};

}  // namespace benchrvv::cli
