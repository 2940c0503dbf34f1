// How far `--accept`, `--range` and `--precision` reach. Typed ones outlast the drivers and resets
// of batch files, so that they can be put before any of them. A file's own end there: pasted repro
// lines must not excuse each other.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/cli/option_table.hpp"
#include "driver/cli/state.hpp"

namespace benchrvv::cli {

class TypedPromises {
public:
    /// Takes `--accept` or `--range`, typed or from a file, and changes the state too.
    void set_contract(const Token& token, const Setting& setting, State& state);
    /// Takes a typed `--precision`.
    void set_tiers(std::string_view list, const State& state);
    /// For a typed `--reset`, which also ends what was typed before any driver.
    void forget_those_for_run() { for_run_ = {}; }

    /// After a driver or a reset, puts into the state what outlasts it. Returns the names of the
    /// typed options that do not.
    std::vector<std::string> restore(const Token& cause, State& state);

private:
    struct Promises {
        UserContract contract;
        /// Null until `--precision` is given.
        Choices tiers;
    };

    /// What was typed before any driver.
    Promises for_run_;
    /// The same, changed by what has been typed since the last typed driver or reset.
    Promises for_driver_;
};

}  // namespace benchrvv::cli
