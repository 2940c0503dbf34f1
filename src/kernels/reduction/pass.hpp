// One pass of a step over a tensor, shared among threads. This is also the contract between the
// code that plans, built without V, and the loops in rvv/reduction/.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <benchrvv/kernel.hpp>

#include "kernels/reduction/panels.hpp"
#include "kernels/thread_pool.hpp"

namespace benchrvv::reduction {

/// The first `Step::coefficients` arrays have one value for each group, which the engine loads for
/// the step. The others have one for each member of a group, and the step reads them itself.
using CoefficientArrays = std::array<const float*, 4>;

/// What a step reads in one call.
struct Operands {
    const Buffers& buffers;
    CoefficientArrays coefficients;
    /// Whatever else the step needs. The engine only hands it on.
    const void* options = nullptr;

    template <class Element>
    [[nodiscard]] Element* tensor(Argument argument) const {
        return static_cast<Element*>(buffers[argument]);
    }
};

inline constexpr std::size_t max_accumulators = 2;

/// An array for each accumulator of a step, of its type `Partial`.
using Results = std::array<void*, max_accumulators>;

/// An offset or a stride for each layout of a panel.
using PerLayout = std::array<std::int64_t, Panel::layouts>;

/// The first three axes of a panel, in a form that a loop reads quickly.
struct Block {
    std::int64_t width, height, layers;
    PerLayout lane_strides, row_pitches, layer_pitches;
    std::int64_t band_height;
    /// Null if the panel has none.
    const std::uint32_t* group_offsets;
};

/// Runs a step over the block that starts at `offsets`, and stores `Panel::partials` results for
/// each accumulator.
using Loop = void (*)(const Block& block, const std::int64_t* offsets, const Operands& operands,
                      const Results& partials);

/// How the partial results of one accumulator are brought together in totals.
struct Totalling {
    std::int64_t partial_bytes;
    std::int64_t total_bytes;
    /// Sets totals to the result of no elements.
    void (*clear)(void* totals, std::int64_t count);
    /// Takes in the partial results of one block.
    void (*absorb)(void* totals, const void* partials, const Panel& panel);
    /// Takes in the totals of another thread.
    void (*merge)(void* totals, const void* others, std::int64_t count);
    /// Rounds totals to the type of the partials.
    void (*round)(void* results, const void* totals, std::int64_t count);
};

/// The code of a step. rvv/reduction/loops.hpp makes it.
struct Loops {
    Loop (*choose)(const Panel& panel) = nullptr;
    Target target{};
    std::span<const Totalling> accumulators;
};

/// The elements in a vector, where rows cross groups. It is defined in rvv/, as it needs V.
std::int64_t lanes_across();

class Pass {
public:
    /// An empty pass, which cannot be run.
    Pass() = default;
    Pass(const Layouts& layouts, const Loops& loops, int threads);
    // Blocks point into the panels.
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    Pass(Pass&&) = default;
    Pass& operator=(Pass&&) = default;
    ~Pass() = default;

    [[nodiscard]] bool empty() const { return parts_.empty(); }

    /// Stores each group's results at its number. They must not overlap the coefficients. Numbers
    /// that stand for padding may be left out. It allocates nothing.
    void run(ThreadPool& pool, const Operands& operands, const Results& results = {}) {
        if (only_ == nullptr) return run_parts(pool, operands, results);
        only_->loop(only_->block, only_->panel.nest.offsets.data(), operands, results);
    }

private:
    struct Task {
        Panel panel;
        Block block;
        Loop loop;
    };

    /// Room for values of any accumulator's types.
    using Values = std::array<std::vector<std::int64_t>, max_accumulators>;

    /// What one thread does, and where it accumulates.
    struct Part {
        std::vector<Task> tasks;
        Values partials;
        Values totals;
    };

    void run_parts(ThreadPool& pool, const Operands& operands, const Results& results);
    void run_directly(const Part& part, const Operands& operands, const Results& results) const;
    void run_into_totals(Part& part, const Operands& operands) const;

    /// The task, if the whole pass is one block that needs no totals.
    const Task* only_ = nullptr;
    std::span<const Totalling> accumulators_;
    std::int64_t groups_ = 0;
    /// Otherwise each group lies in one block, whose partial results are the final ones.
    bool needs_totals_ = false;
    std::vector<Part> parts_;
};

/// The kernel that calls `run(buffers)` on a `Passes` made from the arguments.
template <class Passes, class... Arguments>
Kernel kernel_of(std::string description, const Arguments&... arguments) {
    const auto passes = std::make_shared<Passes>(arguments...);
    Kernel kernel{std::move(description),
                  [passes](const Buffers& buffers) { passes->run(buffers); }};
    if constexpr (requires { passes->adjust(CallParameters{}); }) {
        kernel.adjust = [passes](const CallParameters& parameters) { passes->adjust(parameters); };
    }
    return kernel;
}

}  // namespace benchrvv::reduction
