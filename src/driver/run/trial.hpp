#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "backend/clock.hpp"
#include "driver/case.hpp"
#include "driver/process/backend.hpp"
#include "driver/run/result.hpp"

namespace benchrvv {

/// The specification leaves two things to the CPU, and each choice hides faults that the other
/// shows. An emulator keeps its choices for as long as it runs, so each of these is a process.
enum class CpuKind : std::uint8_t {
    /// The target itself. Emulated, it sets agnostic lanes to all ones, and when what is left would
    /// fill between one and two strips, it fills the first.
    main,
    /// It gives each of those two strips a half.
    even_split,
    /// It leaves agnostic lanes as they were, as most real cores do.
    undisturbed,
};

inline constexpr std::array other_cpus{CpuKind::even_split, CpuKind::undisturbed};

/// The same backend on each of `other_cpus`. It is null where there is no such CPU.
using OtherBackends = std::array<Backend*, other_cpus.size()>;

/// One case under way on one target.
struct Trial {
    Backend& backend;
    Result& result;
    OtherBackends others{};
    /// Where one hang ends all trials of a kernel, they share this. Otherwise it is null.
    bool* has_hung = nullptr;

    [[nodiscard]] Backend* on(CpuKind cpu) const {
        return cpu == CpuKind::main ? &backend : others.at(static_cast<std::size_t>(cpu) - 1);
    }

    /// Takes a step unless the case is already over, and records the step's time and any Failure.
    template <class Step>
    void attempt(Step step) const {
        if (!result.passed()) return;
        if (has_hung != nullptr && *has_hung) return result.skip("the kernel has hung before");
        const Stopwatch stopwatch;
        try {
            step();
        } catch (const Failure& failure) {
            result.fail(failure);
            if (has_hung != nullptr) *has_hung = failure.kind() == FailureKind::hang;
        } catch (const NoRoom& lack) {
            result.skip(lack.what());
        }
        result.duration_ms += 1e3 * stopwatch.seconds();
    }
};

/// One case under way on every target, whose backends have prepared their kernels.
struct Job {
    const Case& test_case;
    const Options& options;
    TensorMemory& memory;
    std::span<const Trial> trials;
};

}  // namespace benchrvv
