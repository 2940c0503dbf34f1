#include "kernels/pipeline/pipeline.hpp"

#include <algorithm>
#include <deque>
#include <memory>

#include "kernels/pipeline/program.hpp"
#include "kernels/thread_pool.hpp"

namespace benchrvv::pipeline {
namespace {

/// Two or three f32 tiles of this size share an L1 cache with the tensors that stream through.
constexpr std::int64_t staged_tile_elements = 2048;
/// A single step revisits a tile only for the ends of its rows.
constexpr std::int64_t single_step_tile_bytes = 16384;

using Bases = std::array<void*, slot_count>;

void run_calls(std::span<const Call> calls, void* const* bases) {
    for (const Call& call : calls) call.loop(call, bases);
}

void run_tiles(const Program& program, const Bases& origins) {
    Bases bases;
    bases[scratch_slot] = origins[scratch_slot];
    const Axis& axis = program.tiles.axes.front();
    const std::span<const std::size_t> slots = program.slots;
    for_each_run(program.tiles, [&](std::span<const std::int64_t> offsets) {
        for (std::int64_t tile = 0; tile < axis.size; ++tile) {
            for (std::size_t tensor = 0; tensor < slots.size(); ++tensor) {
                bases[slots[tensor]] = static_cast<std::byte*>(origins[slots[tensor]]) +
                                       offsets[tensor] + tile * axis.strides[tensor];
            }
            if (tile == 0) run_calls(program.setup, bases.data());
            run_calls(program.calls, bases.data());
        }
    });
}

/// Whether a pipeline of one step can run a whole row with no help from scratch memory.
bool streams_rows(const Pipeline& pipeline, const Axis& row) {
    const Step& step = pipeline.steps.front();
    const auto takes_row = [&](const Variant& variant) {
        for (std::size_t input = 0; input < step.inputs.size(); ++input) {
            const std::int64_t stride = variant.forms[input + 1] == Form::scalar ? 0 : 1;
            if (row.strides[step.inputs[input].tensor.value_or(0)] != stride) return false;
        }
        return true;
    };
    return pipeline.steps.size() == 1 && row.strides[0] == 1 &&
           std::ranges::any_of(step.operation.variants, takes_row);
}

TileLimits tile_limits(const Pipeline& pipeline, const Machine& machine) {
    TileLimits limits{staged_tile_elements, 0};
    for (const Step& step : pipeline.steps) {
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

/// Computing on the padding of a block too is cheaper than picking out its elements, unless they
/// are few or dear. It is possible where all tensors that vary along the dimension are padded
/// alike.
void absorb_padding(Pipeline& pipeline) {
    float weight = 0;
    for (const Step& step : pipeline.steps) weight += step.operation.weight;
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
        const float waste = static_cast<float>(padded - size) * (weight + 4);
        if (size == 1 || waste > 12 * used || !std::ranges::all_of(pipeline.tensors, allows))
            continue;
        for (Tensor& tensor : pipeline.tensors) {
            if (is_padded(tensor)) tensor.sizes[dimension] = padded;
        }
    }
}

class Executable {
public:
    Executable(std::vector<Pipeline> pipelines, int threads, const Machine& machine)
        : machine_(machine), scratch_(threads), pool_(threads) {
        for (Pipeline& given : pipelines) {
            const std::vector<Tensor> unpadded = given.tensors;
            Pipeline& pipeline = pipelines_.emplace_back(std::move(given));
            absorb_padding(pipeline);
            add_phase(pipeline, plan(pipeline.tensors));
            for (const Step& step : pipeline.steps) {
                if (step.output) add_output(pipeline.slots[*step.output], unpadded[*step.output]);
            }
        }
        std::ranges::sort(arguments_);
        arguments_.erase(std::ranges::unique(arguments_).begin(), arguments_.end());
    }

    /// All the calls in order, if there is one thread and no loop over tiles.
    [[nodiscard]] std::optional<std::vector<Call>> plain_calls() const {
        if (pool_.size() > 1) return {};
        std::vector<Call> calls;
        for (const Phase& phase : phases_) {
            for (const Program& program : phase.front()) {
                if (!program.tiles.axes.empty()) return {};
                calls.insert(calls.end(), program.calls.begin(), program.calls.end());
            }
        }
        return calls;
    }

    [[nodiscard]] bool owns_memory() const { return !scratch_.front().empty() || private_; }

    Bases bases_for(const Buffers& buffers, int thread) {
        Bases bases;
        for (const std::size_t slot : arguments_) bases[slot] = buffers.values[slot];
        bases[scratch_slot] = scratch_[thread].data();
        bases[private_slot] = private_.get();
        return bases;
    }

    void run(const Buffers& buffers) {
        for (const Phase& phase : phases_) {
            pool_.run([&](int thread) {
                const Bases bases = bases_for(buffers, thread);
                for (const Program& program : phase[thread]) {
                    program.tiles.axes.empty() ? run_calls(program.calls, bases.data())
                                               : run_tiles(program, bases);
                }
            });
        }
    }

private:
    /// The programs of each thread. All threads finish a phase before the next begins.
    using Phase = std::vector<std::vector<Program>>;

    void add_output(std::size_t slot, const Tensor& tensor) {
        if (slot == private_slot) {
            private_ = std::make_unique_for_overwrite<std::byte[]>(tensor.bytes());
        }
        if (!tensor.has_padding()) return;
        Pipeline& zeroing = pipelines_.emplace_back();
        zeroing.apply(machine_.moves_for(size_of(tensor.type)).zero, {}, tensor.type);
        zeroing.write(zeroing.add(slot, tensor));
        add_phase(zeroing, plan_padding(tensor));
    }

    void add_phase(const Pipeline& pipeline, const std::vector<Nest>& nests) {
        std::ranges::copy_if(pipeline.slots, std::back_inserter(arguments_),
                             [](std::size_t slot) { return slot < max_arguments; });
        const TileLimits limits = tile_limits(pipeline, machine_);
        Phase& phase = phases_.emplace_back(pool_.size());
        for (int thread = 0; thread < pool_.size(); ++thread) {
            std::vector<Tiling> tilings;
            for (Nest& nest : even_part(nests, pool_.size(), thread, pipeline.tensors[0].type)) {
                if (nest.axes[0].size >= limits.elements && streams_rows(pipeline, nest.axes[0])) {
                    tilings.push_back({std::move(nest), 1, 1});
                } else {
                    cut_into_tiles(std::move(nest), limits, tilings);
                }
            }
            for (const Tiling& tiling : tilings) {
                phase[thread].push_back(schedule(pipeline, tiling, machine_, scratch_[thread]));
            }
        }
    }

    Machine machine_;
    /// Calls point into these, so they must not move.
    std::deque<Pipeline> pipelines_;
    std::vector<Phase> phases_;
    std::vector<std::size_t> arguments_;
    std::vector<Scratch> scratch_;
    std::unique_ptr<std::byte[]> private_;
    ThreadPool pool_;
};

}  // namespace

Value Pipeline::add(std::size_t slot, const Tensor& tensor) {
    const auto index = static_cast<std::size_t>(std::ranges::find(slots, slot) - slots.begin());
    if (index == slots.size()) {
        slots.push_back(slot);
        tensors.push_back(tensor);
    }
    return {tensor.type, index};
}

Value Pipeline::apply(const Operation& operation, std::vector<Value> inputs, DataType result) {
    steps.push_back({operation, std::move(inputs), result});
    return {result, std::nullopt, steps.size() - 1};
}

Kernel assemble(std::string description, std::vector<Pipeline> pipelines, int threads,
                const Machine& machine) {
    const auto executable = std::make_shared<Executable>(std::move(pipelines), threads, machine);
    Kernel kernel{std::move(description)};
    if (auto calls = executable->plain_calls(); !calls) {
        kernel.run = [executable](const Buffers& buffers) { executable->run(buffers); };
    } else if (executable->owns_memory()) {
        kernel.run = [all = std::move(*calls), executable](const Buffers& buffers) {
            run_calls(all, executable->bases_for(buffers, 0).data());
        };
    } else if (calls->size() == 1) {
        kernel.run = [call = calls->front(), executable](const Buffers& buffers) {
            call.loop(call, buffers.values.data());
        };
    } else {
        kernel.run = [all = std::move(*calls), executable](const Buffers& buffers) {
            run_calls(all, buffers.values.data());
        };
    }
    return kernel;
}

}  // namespace benchrvv::pipeline
