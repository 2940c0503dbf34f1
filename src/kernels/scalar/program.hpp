// One pass over the tensors of a problem: a single fused loop, or several that hand f32 values on
// through a tile.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <benchrvv/problem.hpp>

#include "kernels/planner.hpp"
#include "kernels/scalar/strip.hpp"

namespace benchrvv::scalar {

/// What a loop's operand is bound to.
struct Slot {
    enum class Kind : std::uint8_t { tile, tensor, groups, logical_index };
    Kind kind = Kind::tile;
    /// Which tile it is, or else which layout of the plan.
    std::size_t number = 0;
    Argument argument = Argument::dst;

    bool operator==(const Slot&) const = default;
};

inline constexpr Slot value_tile{.number = 0};
inline constexpr Slot operand_tile{.number = 1};

/// A loop with a slot for each operand. The first slot is the result, if the loop has one.
struct BoundLoop {
    Loop loop;
    std::vector<Slot> slots;
};

class Program {
public:
    Program(std::vector<BoundLoop> steps, const std::vector<Tensor>& layouts, int threads);

    /// One thread's part. `groups` is the array behind `Builder::groups()`.
    void run(int thread, const Buffers& buffers, void* groups = nullptr) const;

private:
    void run_nest(const Nest& nest, const Buffers& buffers, void* groups) const;

    std::vector<BoundLoop> steps_;
    std::vector<std::vector<Nest>> parts_;
};

class Builder {
public:
    /// The program will walk in the storage order of `leader`.
    Builder(const Problem& problem, Argument leader);

    [[nodiscard]] const Problem& problem() const { return problem_; }

    Slot tensor(Argument argument);
    /// An array with an element for each group of a reduction, at its offset in `layout`.
    Slot groups(const Tensor& layout);
    /// Holds no data: its offset is the row-major index of the element.
    Slot logical_index();

    /// A tensor as f32: itself, or `tile` after a conversion. `type` overrides the tensor's own.
    Slot load(Argument argument, Slot tile = value_tile, std::optional<DataType> type = {});
    /// Adds a loop, and gives its first slot.
    Slot add(Loop loop, const std::vector<Slot>& slots);
    /// Converts and writes an f32 value, which stays usable.
    void save(Slot value, Argument argument);
    /// The same for the value's last use, which lets its loop write to an f32 tensor directly.
    void store(Slot value, Argument argument);

    Program finish() { return {std::move(steps_), layouts_, problem_.threads}; }

private:
    std::size_t number_of(const Tensor& layout);

    const Problem& problem_;
    std::vector<Tensor> layouts_;
    std::vector<BoundLoop> steps_;
};

}  // namespace benchrvv::scalar
