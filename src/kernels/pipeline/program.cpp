#include "kernels/pipeline/program.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "kernels/pipeline/sweep.hpp"

namespace benchrvv::pipeline {
namespace {

using Strides = std::vector<std::int64_t>;

/// The output, then the inputs.
struct Operands {
    std::array<const View*, max_streams> list{};
    std::size_t count = 0;

    [[nodiscard]] std::span<const View* const> views() const { return {list.data(), count}; }
};

/// A dense copy of an operand in a tile of scratch memory, and the cheaper way to make it.
struct Packing {
    View view;
    float cost = impossible;
    bool by_index = false;
};

class Scheduler {
public:
    Scheduler(const Pipeline& pipeline, const Tiling& tiling, const Machine& machine,
              Scratch& scratch)
        : pipeline_(pipeline), tiling_(tiling), machine_(machine), scratch_(scratch) {
        const std::vector<Axis>& axes = tiling.nest.axes;
        for (std::size_t axis = 0; axis < tiling.axes; ++axis) sizes_.push_back(axes[axis].size);
        if (tiling.axes < axes.size()) sweeps_per_setup_ = axes[tiling.axes].size;
    }

    Program run() && {
        std::vector<View> results;
        for (const Step& step : pipeline_.steps) {
            std::vector<View> inputs;
            inputs.reserve(step.inputs.size());
            for (const Value& value : step.inputs) {
                inputs.push_back(value.tensor ? view_of(*value.tensor) : results[value.step]);
            }
            results.push_back(schedule(step, inputs));
        }
        describe_tiles();
        return std::move(program_);
    }

private:
    [[nodiscard]] View view_of(std::size_t tensor) const {
        const Nest& nest = tiling_.nest;
        const std::int64_t bytes = size_of(pipeline_.tensors[tensor].type);
        View view{pipeline_.slots[tensor], nest.offsets[tensor] * bytes, bytes,
                  Strides(sizes_.size())};
        for (std::size_t axis = 0; axis < sizes_.size(); ++axis) {
            view.strides[axis] = nest.axes[axis].strides[tensor];
        }
        view.steady = sweeps_per_setup_ > 1 && nest.axes[tiling_.axes].strides[tensor] == 0;
        return view;
    }

    void describe_tiles() {
        const std::vector<Axis>& axes = tiling_.nest.axes;
        if (tiling_.axes == axes.size()) return;
        program_.slots = pipeline_.slots;
        program_.tiles = {Strides(pipeline_.slots.size()),
                          {axes.begin() + std::ssize(sizes_), axes.end()}};
        for (Axis& axis : program_.tiles.axes) {
            for (std::size_t tensor = 0; tensor < axis.strides.size(); ++tensor) {
                axis.strides[tensor] *= size_of(pipeline_.tensors[tensor].type);
            }
        }
    }

    /// A view of scratch memory, yet to be placed, that is dense along the axes where `varies`.
    [[nodiscard]] View dense_view(std::int64_t element_bytes, bool steady, auto varies) const {
        View view{scratch_slot, 0, element_bytes, Strides(sizes_.size()), steady};
        std::int64_t stride = 1;
        for (std::size_t axis = 0; axis < sizes_.size(); ++axis) {
            if (!varies(axis)) continue;
            view.strides[axis] = stride;
            stride *= sizes_[axis];
        }
        return view;
    }

    [[nodiscard]] std::int64_t extent(const View& view) const {
        std::int64_t elements = 1;
        for (std::size_t axis = 0; axis < sizes_.size(); ++axis) {
            elements += (sizes_[axis] - 1) * view.strides[axis];
        }
        return elements;
    }

    /// What setup leaves for the calls must not lie where they work.
    void place(View& view) {
        const auto free = view.steady ? tiles_.end() : std::ranges::find(tiles_, unused);
        const auto number = static_cast<std::size_t>(free - tiles_.begin());
        if (free == tiles_.end()) tiles_.emplace_back();
        tiles_[number] = view.offset = scratch_.tile(number, extent(view) * view.element_bytes);
    }

    void release(const View& view) {
        if (view.slot == scratch_slot && !view.steady) {
            std::ranges::replace(tiles_, view.offset, unused);
        }
    }

    void emit(const Sweep& sweep, bool steady) {
        sweep.append_calls(steady ? program_.setup : program_.calls);
    }

    [[nodiscard]] Sweep sweep(const Operation& operation, const Operands& operands) const {
        return {machine_, operation, sizes_, operands.views()};
    }

    /// Broadcasts within a row are spelt out, and those beyond it are kept.
    [[nodiscard]] Packing packing(const View& view, const View& output) const {
        Packing packed{dense_view(view.element_bytes, view.steady, [&](std::size_t axis) {
            return output.strides[axis] != 0 &&
                   (axis < tiling_.row_axes || view.strides[axis] != 0);
        })};
        if (packed.view.strides == view.strides) return packed;
        const Moves& moves = machine_.moves_for(view.element_bytes);
        if (&view == &output)
            return {packed.view, sweep(moves.copy, {{&view, &packed.view}, 2}).cost()};

        packed.cost = sweep(moves.copy, {{&packed.view, &view}, 2}).cost();
        const float indexed = 2 * call_cost + 1.75F * static_cast<float>(extent(packed.view));
        if (indexed < packed.cost &&
            extent(view) * view.element_bytes <= std::numeric_limits<std::uint32_t>::max()) {
            packed.cost = indexed;
            packed.by_index = true;
        }
        if (view.steady && !output.steady) packed.cost /= static_cast<float>(sweeps_per_setup_);
        return packed;
    }

    void copy(const View& to, const View& from) {
        const Operands operands{{&to, &from}, 2};
        emit(sweep(machine_.moves_for(to.element_bytes).copy, operands), to.steady);
    }

    void gather(const View& to, const View& from) {
        std::vector<std::uint32_t> table{0};
        for (std::size_t axis = 0; axis < sizes_.size(); ++axis) {
            if (to.strides[axis] == 0) continue;
            const std::size_t inner = table.size();
            table.resize(inner * sizes_[axis]);
            const auto step = static_cast<std::uint32_t>(from.strides[axis] * from.element_bytes);
            for (std::size_t at = inner; at < table.size(); ++at)
                table[at] = table[at - inner] + step;
        }
        const View start{from.slot, from.offset, from.element_bytes, Strides(sizes_.size())};
        const View offsets{scratch_slot, scratch_.add_table(table), 4, to.strides};
        const Operands operands{{&to, &start, &offsets}, 3};
        emit(sweep(machine_.moves_for(to.element_bytes).gather, operands), to.steady);
    }

    /// Tries every subset of the operands packed. Returns the cheapest, with those left as they
    /// lie made `impossible`.
    [[nodiscard]] std::array<Packing, max_streams> choose_packings(const Operation& operation,
                                                                   const Operands& given,
                                                                   float least) const {
        std::array<Packing, max_streams> packings;
        for (std::size_t index = 0; index < given.count; ++index) {
            packings[index] = packing(*given.list[index], *given.list[0]);
        }
        unsigned best = 0;
        for (unsigned subset = 1; subset < 1U << given.count; ++subset) {
            Operands operands = given;
            float cost = 0;
            for (std::size_t index = 0; index < given.count; ++index) {
                if ((subset >> index & 1) == 0) continue;
                operands.list[index] = &packings[index].view;
                cost += packings[index].cost;
            }
            if (cost < least) cost += sweep(operation, operands).cost();
            if (cost < least) {
                least = cost;
                best = subset;
            }
        }
        for (std::size_t index = 0; index < given.count; ++index) {
            if ((best >> index & 1) == 0) packings[index].cost = impossible;
        }
        return packings;
    }

    /// A result is computed only along the axes where some input varies.
    View place_result(const Step& step, const std::vector<View>& inputs) {
        View result = dense_view(size_of(step.result), std::ranges::all_of(inputs, &View::steady),
                                 [&](std::size_t axis) {
                                     return std::ranges::any_of(inputs, [&](const View& input) {
                                         return input.strides[axis] != 0;
                                     });
                                 });
        const auto reusable = std::ranges::find_if(inputs, [&](const View& input) {
            return input.slot == scratch_slot && input.steady == result.steady &&
                   input.element_bytes == result.element_bytes && input.strides == result.strides;
        });
        if (reusable != inputs.end()) return *reusable;
        place(result);
        return result;
    }

    View schedule(const Step& step, const std::vector<View>& inputs) {
        View output = step.output ? view_of(*step.output) : place_result(step, inputs);
        Operands operands{{&output}, 1};
        for (const View& input : inputs) operands.list[operands.count++] = &input;
        const Sweep direct = sweep(step.operation, operands);
        if (direct.is_flat()) {
            emit(direct, output.steady);
        } else {
            emit_packed(step.operation, operands, direct.cost());
        }
        for (const View& input : inputs) {
            if (input.slot != output.slot || input.offset != output.offset) release(input);
        }
        return output;
    }

    void emit_packed(const Operation& operation, const Operands& given, float direct_cost) {
        auto packings = choose_packings(operation, given, direct_cost);
        Operands operands = given;
        for (std::size_t index = 0; index < given.count; ++index) {
            if (packings[index].cost == impossible) continue;
            View& view = packings[index].view;
            place(view);
            operands.list[index] = &view;
            if (index == 0) continue;
            packings[index].by_index ? gather(view, *given.list[index])
                                     : copy(view, *given.list[index]);
        }
        emit(sweep(operation, operands), given.list[0]->steady);
        if (packings[0].cost != impossible) copy(*given.list[0], packings[0].view);
        for (const Packing& packed : packings) {
            if (packed.cost != impossible) release(packed.view);
        }
    }

    static constexpr std::int64_t unused = -1;

    const Pipeline& pipeline_;
    const Tiling& tiling_;
    const Machine& machine_;
    Scratch& scratch_;
    std::vector<std::int64_t> sizes_;
    std::int64_t sweeps_per_setup_ = 1;
    /// The offset of each scratch tile that holds a value.
    std::vector<std::int64_t> tiles_;
    Program program_;
};

}  // namespace

Range Scratch::grow(std::int64_t bytes) {
    const std::int64_t begin = std::ssize(lines_) * cache_line_bytes;
    lines_.resize(lines_.size() + (bytes + cache_line_bytes - 1) / cache_line_bytes);
    return {begin, std::ssize(lines_) * cache_line_bytes};
}

std::int64_t Scratch::add_table(const std::vector<std::uint32_t>& table) {
    const std::int64_t bytes = std::ssize(table) * 4;
    const std::int64_t offset = grow(bytes).begin;
    std::memcpy(&lines_[offset / cache_line_bytes], table.data(), bytes);
    return offset;
}

std::int64_t Scratch::tile(std::size_t number, std::int64_t bytes) {
    if (number == tiles_.size()) tiles_.emplace_back();
    Range& tile = tiles_[number];
    if (tile.end - tile.begin < bytes) tile = grow(bytes);
    return tile.begin;
}

Program schedule(const Pipeline& pipeline, const Tiling& tiling, const Machine& machine,
                 Scratch& scratch) {
    return Scheduler(pipeline, tiling, machine, scratch).run();
}

}  // namespace benchrvv::pipeline
