// The calls by which one case is checked. docs/checks.md says what each is there to catch.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/check/fill.hpp"
#include "driver/options.hpp"
#include "driver/process/tensor_memory.hpp"
#include "driver/run/trial.hpp"

namespace benchrvv {

constexpr DataKind data_for_checking(const Options& options) {
    return options.tolerance == Tolerance::benchdnn ? DataKind::tame : DataKind::hunting;
}

struct CheckedCall {
    /// From 1.
    int number = 1;
    /// Which set of data it gets.
    int variant = 0;
    Staging staging;
    protocol::Entry entry;
    /// On another CPU than the main one, it repeats an earlier call, which has the same number.
    CpuKind cpu = CpuKind::main;

    [[nodiscard]] bool is_first() const { return number == 1 && cpu == CpuKind::main; }
    /// What sets it apart, to follow the reason of a failure. Empty for the first call.
    [[nodiscard]] std::string circumstances() const;
    /// What it means if the call fails although it has passed on the main CPU.
    [[nodiscard]] std::string_view cause_of_lone_failure() const;
};

/// Whether it has threads, and is long enough that they might run at the same time.
bool can_race(const Problem& problem);

/// In order.
std::vector<CheckedCall> calls_for(const Problem& problem, const Options& options);

}  // namespace benchrvv
