#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "driver/results/faults.hpp"

namespace benchrvv::results {

/// Tells people of each fault once.
class Failures {
public:
    /// The lines to show now: a new fault, unless it is one of wrong values in a short run.
    [[nodiscard]] std::string add(const Record& record);
    /// The lines for the end: where each fault showed, and the worst of its wrong values.
    [[nodiscard]] std::string conclude();

private:
    /// What a fault's introduction shows of its first record.
    enum class Shown : std::uint8_t {
        borrowed,  ///< Nothing: the same failure of that case was shown for another backend.
        nothing,   ///< The same, and it came too late to get its values at the end.
        command,   ///< It came too late to get more.
        reason,    ///< Its reason and command.
        values,    ///< Its wrong values too.
    };

    Shown choose(const Fault& fault, Shown wanted);
    static std::string introduction(const Fault& fault, Shown shown);

    std::int64_t records_ = 0;
    Faults faults_;
    /// For each fault; empty until it is introduced.
    std::vector<std::optional<Shown>> shown_;
    /// All faults before this one are introduced.
    std::size_t settled_ = 0;
    /// The cases and reasons that were shown.
    std::set<std::pair<std::int64_t, std::string>> examples_;
};

}  // namespace benchrvv::results
