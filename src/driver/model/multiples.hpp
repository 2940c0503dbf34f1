// Logging the registers at every pass of a loop is slow, and mostly needless: a pointer that starts
// aligned and moves by `vl << 2` stays aligned. So a claim that a register holds a multiple of some
// size is followed backwards through the code, to the few places where it has to be observed.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "driver/model/flow.hpp"
#include "driver/model/register_log.hpp"

namespace benchrvv {

/// That a register, or each element of a vector group, holds a multiple of 2 to the `power`.
struct Multiple {
    Register number = 0;
    int power = 0;
    /// Of a vector: the width of its elements and the size of its group.
    VectorType shape;
    /// Of a vector: it must hold beyond `vl` too, because `vl` changes before the vector is used.
    bool in_every_lane = false;
    /// Of a scalar: this is added to it first. It is less than the multiple's size.
    std::uint64_t addend = 0;

    auto operator<=>(const Multiple&) const = default;

    [[nodiscard]] bool is_vector() const { return number >= first_vector_register; }
    /// False too if the registers that would tell were not logged.
    [[nodiscard]] bool holds_in(const Registers& registers) const;
};

/// A Multiple just before the instruction at an address.
using Claim = std::pair<std::uint64_t, Multiple>;

/// What is enough for some claims to be true throughout a run. They may be true without it.
struct Premises {
    /// Each must hold whenever its instruction runs.
    std::set<Claim> observed;
    /// Each must hold when an indirect jump leads to its instruction.
    std::set<Claim> on_entry;
};

Premises premises_of(Flow& flow, std::vector<Claim> claims);

}  // namespace benchrvv
