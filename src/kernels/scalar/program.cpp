#include "kernels/scalar/program.hpp"

#include <algorithm>

namespace benchrvv::scalar {
namespace {

constexpr std::int64_t tile_elements = 1024;
// A transposition goes in squares of this side, which use whole cache lines of both layouts.
constexpr std::int64_t transposed_count = 32;

constexpr auto identity = [](float value) { return value; };

bool is_transposed(const Axis& inner, const Axis& outer) {
    for (std::size_t tensor = 0; tensor < inner.strides.size(); ++tensor) {
        if (inner.strides[tensor] > 1 && outer.strides[tensor] == 1) return true;
    }
    return false;
}

}  // namespace

Program::Program(std::vector<BoundLoop> steps, const std::vector<Tensor>& layouts, int threads)
    : steps_(std::move(steps)) {
    const std::vector<Nest> nests = plan(layouts);
    for (int thread = 0; thread < threads; ++thread) {
        parts_.push_back(even_part(nests, threads, thread, layouts.front().type));
        for (Nest& nest : parts_.back()) {
            if (nest.axes.size() == 1) {
                nest.axes.push_back({1, std::vector<std::int64_t>(layouts.size())});
            }
        }
    }
}

void Program::run(int thread, const Buffers& buffers, void* groups) const {
    for (const Nest& nest : parts_[thread]) run_nest(nest, buffers, groups);
}

void Program::run_nest(const Nest& nest, const Buffers& buffers, void* groups) const {
    const Axis& inner = nest.axes[0];
    const Axis& outer = nest.axes[1];
    std::int64_t most_count = inner.size;
    std::int64_t most_rows = outer.size;
    if (const bool transposed = is_transposed(inner, outer); transposed || steps_.size() > 1) {
        most_count = std::min(inner.size, transposed ? transposed_count : tile_elements);
        most_rows = tile_elements / most_count;
    }
    // A tile holds f32 or s32.
    alignas(float) std::array<std::array<std::byte, tile_elements * sizeof(float)>, 2> tiles;
    Strip strip;
    const auto run_strip = [&](auto offsets, std::int64_t row, std::int64_t first) {
        strip.count = std::min(most_count, inner.size - first);
        strip.rows = std::min(most_rows, outer.size - row);
        const auto bind = [&](const Slot& slot) -> Operand {
            if (slot.kind == Slot::Kind::tile) return {&tiles[slot.number], 0, 1, strip.count};
            const std::int64_t stride = inner.strides[slot.number];
            const std::int64_t row_stride = outer.strides[slot.number];
            return {slot.kind == Slot::Kind::groups ? groups : buffers[slot.argument],
                    offsets[slot.number] + row * row_stride + first * stride, stride, row_stride};
        };
        for (const BoundLoop& step : steps_) {
            std::ranges::transform(step.slots, strip.operands.begin(), bind);
            step.loop(strip);
        }
    };
    const auto run_plane = [&](auto offsets) {
        for (std::int64_t row = 0; row < outer.size; row += most_rows) {
            for (std::int64_t first = 0; first < inner.size; first += most_count) {
                run_strip(offsets, row, first);
            }
        }
    };
    for_each_run(nest, run_plane, 2);
}

Builder::Builder(const Problem& problem, Argument leader)
    : problem_(problem), layouts_{problem.tensors[leader]} {}

std::size_t Builder::number_of(const Tensor& layout) {
    const std::size_t number = std::ranges::find(layouts_, layout) - layouts_.begin();
    if (number == layouts_.size()) layouts_.push_back(layout);
    return number;
}

Slot Builder::tensor(Argument argument) {
    return {Slot::Kind::tensor, number_of(problem_.tensors[argument]), argument};
}

Slot Builder::groups(const Tensor& layout) {
    return {Slot::Kind::groups, number_of(layout)};
}

Slot Builder::logical_index() {
    return {Slot::Kind::logical_index,
            number_of(make_tensor(DataType::f32, layouts_.front().shape()))};
}

Slot Builder::load(Argument argument, Slot tile, std::optional<DataType> type) {
    const DataType stored = type.value_or(problem_.tensors[argument].type);
    if (stored == DataType::f32) return tensor(argument);
    const auto widen = []<class Element>(std::type_identity<Element>) {
        return mapping<float, float, Element>(identity);
    };
    return add(with_element(stored, widen), {tile, tensor(argument)});
}

Slot Builder::add(Loop loop, const std::vector<Slot>& slots) {
    steps_.push_back({std::move(loop), slots});
    return slots.front();
}

void Builder::save(Slot value, Argument argument) {
    const auto convert = []<class Element>(std::type_identity<Element>) {
        return mapping<float, Element, float>(identity);
    };
    add(with_element(problem_.tensors[argument].type, convert), {tensor(argument), value});
}

void Builder::store(Slot value, Argument argument) {
    if (problem_.tensors[argument].type == DataType::f32 && !steps_.empty() &&
        steps_.back().slots.front() == value) {
        steps_.back().slots.front() = tensor(argument);
    } else {
        save(value, argument);
    }
}

}  // namespace benchrvv::scalar
