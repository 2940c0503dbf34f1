#include "kernels/pipeline/phase.hpp"

#include <algorithm>
#include <cassert>

#include "kernels/pipeline/costs.hpp"
#include "kernels/pipeline/gaps.hpp"

namespace benchrvv::pipeline {
namespace {

/// Two or three f32 tiles of this size share an L1 cache with the tensors that stream through.
constexpr std::int64_t staged_tile_elements = 2048;
/// With one step a tile may be larger: it is read again only for the short strips that end rows.
constexpr std::int64_t single_step_tile_bytes = 16384;

/// Whether a pipeline of one step can take a whole run with no help from scratch memory.
bool streams_runs(const Pipeline& pipeline, const Axis& run) {
    const ElementwiseStep& step = pipeline.steps.front();
    const auto takes_run = [&](const Variant& variant) {
        for (std::size_t input = 0; input < step.inputs.size(); ++input) {
            const std::int64_t stride = variant.forms[input + 1] == Form::scalar ? 0 : 1;
            if (run.strides[step.inputs[input].tensor.value_or(0)] != stride) return false;
        }
        return true;
    };
    return pipeline.steps.size() == 1 && run.strides[0] == 1 &&
           std::ranges::any_of(step.operation.variants, takes_run);
}

TileLimits tile_limits(const Pipeline& pipeline, const Machine& machine) {
    TileLimits limits{staged_tile_elements, 0};
    for (const ElementwiseStep& step : pipeline.steps) {
        limits.lanes = std::max(limits.lanes, machine.lanes(step.operation.variants.front()));
    }
    if (pipeline.steps.size() == 1) {
        std::int64_t widest = 1;
        for (const Tensor& tensor : pipeline.tensors) {
            widest = std::max(widest, size_of(tensor.type));
        }
        limits.elements = single_step_tile_bytes / widest;
    }
    return limits;
}

/// Makes the padding of a partly filled block part of the work, where computing on it costs less
/// than picking out the real elements. That needs every tensor to have the same padding, or to be
/// broadcast along the dimension.
void absorb_padding(Pipeline& pipeline) {
    float weight = 0;
    for (const ElementwiseStep& step : pipeline.steps) weight += step.operation.weight;
    const Tensor lead = pipeline.tensors.front();
    for (int dimension = 0; dimension < lead.rank; ++dimension) {
        const std::int64_t size = lead.sizes[dimension];
        const std::int64_t padded = lead.padded_size(dimension);
        const auto is_padded = [&](const Tensor& tensor) {
            return tensor.sizes[dimension] == size && tensor.padded_size(dimension) == padded;
        };
        const auto allows = [&](const Tensor& tensor) {
            return is_padded(tensor) || tensor.sizes[dimension] == 1;
        };
        const auto used = static_cast<float>(size % lead.block_size(dimension));
        const float waste = static_cast<float>(padded - size) * (weight + costs::padding_element);
        const bool pays = size > 1 && waste <= costs::picked_element * used;
        if (!pays || !std::ranges::all_of(pipeline.tensors, allows)) continue;
        for (Tensor& tensor : pipeline.tensors) {
            if (is_padded(tensor)) tensor.sizes[dimension] = padded;
        }
    }
}

}  // namespace

Phase plan_phase(Pipeline& pipeline, const Machine& machine, std::span<Scratch> scratch) {
    assert(!pipeline.steps.empty() && pipeline.steps.back().output && "the result goes nowhere");
    absorb_padding(pipeline);
    const std::vector<Nest> nests = plan(pipeline.tensors);
    const TileLimits limits = tile_limits(pipeline, machine);
    const auto threads = static_cast<int>(scratch.size());
    Phase phase(threads);
    for (int thread = 0; thread < threads; ++thread) {
        const auto add = [&](const Tiling& tiling) {
            phase[thread].push_back(schedule(pipeline, tiling, machine, scratch[thread]));
        };
        for (Nest& nest : even_part(nests, threads, thread, pipeline.tensors[0].type)) {
            // Nothing has to stay in the cache for such a run, so it is one tile however long.
            if (nest.axes[0].size >= limits.elements && streams_runs(pipeline, nest.axes[0])) {
                add({.nest = std::move(nest), .axes = 1, .row_axes = 1});
            } else {
                TileLimits own = limits;
                // Such rows may go through scratch memory with their gaps.
                if (const std::int64_t pitch = short_pitch(nest, machine); pitch != 0) {
                    own.elements = staged_tile_elements * nest.axes[0].size / pitch;
                }
                std::ranges::for_each(cut_into_tiles(std::move(nest), own), add);
            }
        }
    }
    return phase;
}

}  // namespace benchrvv::pipeline
