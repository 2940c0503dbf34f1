#include "kernels/pipeline/program.hpp"

#include <algorithm>
#include <utility>

#include "kernels/pipeline/cover.hpp"
#include "kernels/pipeline/gaps.hpp"
#include "kernels/pipeline/packing.hpp"
#include "kernels/pipeline/transposition.hpp"

namespace benchrvv::pipeline {
namespace {

using Strides = std::vector<std::int64_t>;

Tile tile_of(const Tiling& tiling) {
    const std::vector<Axis>& axes = tiling.nest.axes;
    Tile tile{.row_axes = tiling.row_axes};
    for (std::size_t axis = 0; axis < tiling.axes; ++axis) tile.sizes.push_back(axes[axis].size);
    if (tiling.axes < axes.size()) tile.repeats = axes[tiling.axes].size;
    return tile;
}

/// The axes outside the tile, with strides in bytes.
Nest tile_starts(const Tiling& tiling, const std::vector<Tensor>& tensors) {
    const auto outer = std::span(tiling.nest.axes).subspan(tiling.axes);
    Nest starts{Strides(tensors.size()), {outer.begin(), outer.end()}};
    for (Axis& axis : starts.axes) {
        for (std::size_t tensor = 0; tensor < tensors.size(); ++tensor) {
            axis.strides[tensor] *= size_of(tensors[tensor].type);
        }
    }
    return starts;
}

/// A tensor's part of the first tile.
View view_of(const Pipeline& pipeline, const Tiling& tiling, std::size_t tensor) {
    const std::vector<Axis>& axes = tiling.nest.axes;
    const std::int64_t bytes = size_of(pipeline.tensors[tensor].type);
    View view{pipeline.slots[tensor], tiling.nest.offsets[tensor] * bytes, bytes,
              Strides(tiling.axes)};
    for (std::size_t axis = 0; axis < tiling.axes; ++axis) {
        view.strides[axis] = axes[axis].strides[tensor];
    }
    if (tiling.axes < axes.size()) {
        const Axis& to_next_tile = axes[tiling.axes];
        view.steady = to_next_tile.size > 1 && to_next_tile.strides[tensor] == 0;
    }
    return view;
}

/// Appends the calls of one step after another to a program.
class Scheduler {
public:
    Scheduler(Program& program, const Machine& machine, Scratch& scratch)
        : program_(program), tile_(program.tile), machine_(machine), scratch_(scratch) {
        scratch.start_program();
    }

    /// Finds room for a result that goes to no tensor. It is computed only along the axes where
    /// some input varies, and overwrites an input in scratch memory that has the same layout.
    View place_result(DataType type, const std::vector<View>& inputs) {
        const auto varies = [&](std::size_t axis) {
            return std::ranges::any_of(inputs,
                                       [&](const View& input) { return input.strides[axis] != 0; });
        };
        const bool steady = std::ranges::all_of(inputs, &View::steady);
        View result = tile_.scratch_view(size_of(type), steady, varies);
        const auto reusable = std::ranges::find_if(inputs, [&](const View& input) {
            return input.slot == scratch_slot && input.steady == steady &&
                   input.element_bytes == result.element_bytes && input.strides == result.strides;
        });
        if (reusable != inputs.end()) return *reusable;
        place(result);
        return result;
    }

    void add_step(const Operation& operation, const View& output, const std::vector<View>& inputs) {
        Operands operands{{&output}, 1};
        for (const View& input : inputs) operands.list[operands.count++] = &input;
        const Cover unpacked(machine_, operation, tile_, operands);
        if (unpacked.is_flat()) {
            append(unpacked, output);
        } else if (const auto move = transposition(operation, operands)) {
            append(*move, output);
        } else {
            emit_packed(operation, operands,
                        choose_packings(machine_, operation, tile_, operands, unpacked.cost()));
        }
        for (const View& input : inputs) {
            const bool holds_result = input.slot == output.slot && input.offset == output.offset;
            if (!holds_result) release(input);
        }
    }

    /// The same for a tile whose rows include their gaps, which follow the first `width` elements.
    void add_step_over_gaps(const Operation& operation, const View& output,
                            std::vector<View> inputs, std::int64_t width) {
        const auto has_gaps = [](const View& view) {
            return view.slot != scratch_slot && view.strides[0] != 0;
        };
        if (only_copies(operation, output) && has_gaps(output) && has_gaps(inputs[0])) {
            return copy_rows(&Moves::write_rows, width, output, inputs[0]);
        }
        for (View& input : inputs) {
            if (!has_gaps(input)) continue;
            const View rows = std::exchange(input, place_like(input));
            copy_rows(&Moves::read_rows, width, input, rows);
        }
        if (!has_gaps(output)) return add_step(operation, output, inputs);
        const View result = place_like(output);
        add_step(operation, result, inputs);
        copy_rows(&Moves::write_rows, width, output, result);
        release(result);
    }

private:
    void place(View& view) {
        view.offset = scratch_.take(tile_.extent(view) * view.element_bytes, view.steady);
    }

    /// A steady value keeps its buffer, since the next tile reads it again.
    void release(const View& view) {
        if (view.slot == scratch_slot && !view.steady) scratch_.give_back(view.offset);
    }

    std::vector<Call>& calls_for(const View& output) {
        return output.steady ? program_.setup : program_.calls;
    }

    void emit(const Operation& operation, const Operands& operands) {
        append(Cover(machine_, operation, tile_, operands), operands.output());
    }

    void append(const auto& cover, const View& output) {
        cover.append_calls(calls_for(output));
        program_.cost += cover.cost();
    }

    void copy_rows(Operation Moves::* move, std::int64_t width, const View& to, const View& from) {
        program_.cost += append_row_copies(machine_, machine_.moves_for(to.element_bytes).*move,
                                           tile_, width, to, from, calls_for(to));
    }

    /// Scratch memory with the elements that `view` has, gaps included.
    View place_like(const View& view) {
        View copy = tile_.scratch_view(view.element_bytes, view.steady,
                                       [&](std::size_t axis) { return view.strides[axis] != 0; });
        place(copy);
        return copy;
    }

    void copy(const View& to, const View& from) { append(Move(machine_, tile_, to, from), to); }

    [[nodiscard]] bool only_copies(const Operation& operation, const View& output) const {
        return operation.variants.data() ==
               machine_.moves_for(output.element_bytes).copy.variants.data();
    }

    /// For a step that only copies, and has a transposer to do it.
    [[nodiscard]] std::optional<Move> transposition(const Operation& operation,
                                                    const Operands& operands) const {
        if (!only_copies(operation, operands.output())) return {};
        const Move move(machine_, tile_, operands.output(), *operands.list[1]);
        return move.transposes() ? std::optional(move) : std::nullopt;
    }

    void gather(const View& to, const View& from) {
        const View start{from.slot, from.offset, from.element_bytes, Strides(tile_.sizes.size())};
        const View offsets{scratch_slot, scratch_.add_table(gather_offsets(tile_, to, from)),
                           sizeof(std::uint32_t), to.strides};
        emit(machine_.moves_for(to.element_bytes).gather, {{&to, &start, &offsets}, 3});
    }

    /// Packs the inputs, runs the operation, and unpacks the output.
    void emit_packed(const Operation& operation, const Operands& given, Packings packings) {
        Operands operands = given;
        for (std::size_t index = 0; index < given.count; ++index) {
            std::optional<Packing>& packing = packings[index];
            if (!packing) continue;
            place(packing->view);
            operands.list[index] = &packing->view;
            if (packing->by_index) {
                gather(packing->view, *given.list[index]);
            } else if (index > 0) {
                copy(packing->view, *given.list[index]);
            }
        }
        emit(operation, operands);
        if (packings[0]) copy(given.output(), operands.output());
        for (const std::optional<Packing>& packing : packings) {
            if (packing) release(packing->view);
        }
    }

    Program& program_;
    const Tile& tile_;
    const Machine& machine_;
    Scratch& scratch_;
};

/// With a `pitch`, the steps compute across the gaps between rows.
Program schedule(const Pipeline& pipeline, const Tiling& tiling, const Machine& machine,
                 Scratch& scratch, std::int64_t pitch) {
    Program program{.tile = tile_of(tiling),
                    .tiles = tile_starts(tiling, pipeline.tensors),
                    .slots = pipeline.slots};
    const std::int64_t width = pitch == 0 ? 0 : std::exchange(program.tile.sizes[0], pitch);
    Scheduler scheduler(program, machine, scratch);
    std::vector<View> results;
    for (const ElementwiseStep& step : pipeline.steps) {
        std::vector<View> inputs;
        inputs.reserve(step.inputs.size());
        for (const Value& value : step.inputs) {
            inputs.push_back(value.tensor ? view_of(pipeline, tiling, *value.tensor)
                                          : results[value.step]);
        }
        const std::optional<std::size_t> output = step.output;
        results.push_back(output ? view_of(pipeline, tiling, *output)
                                 : scheduler.place_result(step.result, inputs));
        if (pitch == 0) {
            scheduler.add_step(step.operation, results.back(), inputs);
        } else {
            scheduler.add_step_over_gaps(step.operation, results.back(), std::move(inputs), width);
        }
    }
    return program;
}

}  // namespace

Program schedule(const Pipeline& pipeline, const Tiling& tiling, const Machine& machine,
                 Scratch& scratch) {
    Program by_rows = schedule(pipeline, tiling, machine, scratch, 0);
    const std::int64_t pitch = tiling.axes < 2 ? 0 : short_pitch(tiling.nest, machine);
    if (pitch == 0) return by_rows;
    Program over_gaps = schedule(pipeline, tiling, machine, scratch, pitch);
    return over_gaps.cost < by_rows.cost ? std::move(over_gaps) : std::move(by_rows);
}

}  // namespace benchrvv::pipeline
