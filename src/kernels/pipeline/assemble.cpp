#include "kernels/pipeline/assemble.hpp"

#include <algorithm>
#include <cassert>
#include <memory>

#include "kernels/pipeline/explain.hpp"
#include "kernels/pipeline/flat.hpp"
#include "kernels/pipeline/phase.hpp"
#include "kernels/thread_pool.hpp"

namespace benchrvv::pipeline {
namespace {

using Bases = std::array<void*, slot_count>;

void run_calls(std::span<const Call> calls, void* const* bases) {
    for (const Call& call : calls) call.run(bases);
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

/// All that a kernel keeps between calls.
class Executable {
public:
    Executable(std::vector<Pipeline> pipelines, int threads, const Machine& machine)
        : machine_(machine), pipelines_(std::move(pipelines)), scratch_(threads), pool_(threads) {
        for (Pipeline& pipeline : pipelines_) {
            phases_.push_back(plan_phase(pipeline, machine_, scratch_));
            for (std::size_t tensor = 0; tensor < pipeline.slots.size(); ++tensor) {
                add_slot(pipeline.slots[tensor], pipeline.tensors[tensor]);
            }
        }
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

    /// Copies in the constants of rebuilt steps. The planned calls point at them, so they stay.
    void take_constants(const std::vector<Pipeline>& rebuilt) {
        assert(rebuilt.size() == pipelines_.size());
        for (std::size_t index = 0; index < rebuilt.size(); ++index) {
            std::vector<ElementwiseStep>& steps = pipelines_[index].steps;
            assert(rebuilt[index].steps.size() == steps.size() && "a parameter chose the steps");
            for (std::size_t step = 0; step < steps.size(); ++step) {
                Operation& planned = steps[step].operation;
                const Operation& wanted = rebuilt[index].steps[step].operation;
                assert(wanted.variants.data() == planned.variants.data() &&
                       "a parameter chose the loop");
                planned.constants = wanted.constants;
            }
        }
    }

    [[nodiscard]] std::string explanation() const {
        std::string text;
        for (std::size_t index = 0; index < phases_.size(); ++index) {
            text += explain(pipelines_[index], phases_[index], machine_);
        }
        return text;
    }

private:
    /// The first pipeline that names the private tensor gives its size.
    void add_slot(std::size_t slot, const Tensor& tensor) {
        if (slot != private_slot) {
            if (std::ranges::count(arguments_, slot) == 0) arguments_.push_back(slot);
        } else if (!private_) {
            private_ = std::make_unique_for_overwrite<std::byte[]>(tensor.bytes());
        }
    }

    const Machine& machine_;
    /// Calls point into these, so they must not move.
    std::vector<Pipeline> pipelines_;
    /// One for each pipeline. All threads finish a phase before the next begins.
    std::vector<Phase> phases_;
    std::vector<std::size_t> arguments_;
    std::vector<Scratch> scratch_;
    std::unique_ptr<std::byte[]> private_;
    ThreadPool pool_;
};

bool starts_at(const Stream& stream, Argument argument) {
    return stream.slot == static_cast<std::size_t>(argument) && stream.offset == 0;
}

using Run = std::function<void(const Buffers&)>;

/// For calls that reach only the arguments. `owner` keeps their constants alive.
Run runner(std::vector<Call> calls, std::shared_ptr<const void> owner) {
    if (calls.size() != 1) {
        return [all = std::move(calls), kept = std::move(owner)](const Buffers& buffers) {
            run_calls(all, buffers.values.data());
        };
    }
    using enum Argument;
    const Call& call = calls.front();
    if (starts_at(call.streams[0], dst) && starts_at(call.streams[1], src)) {
        return [call, kept = std::move(owner)](const Buffers& buffers) {
            call.loop(call, buffers.values.data(), static_cast<std::byte*>(buffers[dst]),
                      static_cast<std::byte*>(buffers[src]));
        };
    }
    return [call, kept = std::move(owner)](const Buffers& buffers) {
        call.run(buffers.values.data());
    };
}

/// A small tensor takes tens of instructions, so a simple plan skips what it does not need.
Run runner(const std::shared_ptr<Executable>& executable) {
    auto calls = executable->plain_calls();
    if (!calls) return [executable](const Buffers& buffers) { executable->run(buffers); };
    if (!executable->owns_memory()) return runner(std::move(*calls), executable);
    return [all = std::move(*calls), executable](const Buffers& buffers) {
        run_calls(all, executable->bases_for(buffers, 0).data());
    };
}

/// It is planned only if it has to explain itself.
Kernel flat_kernel(std::string description, std::vector<Pipeline> pipelines,
                   std::vector<Call> calls, const Machine& machine) {
    const auto owner = std::make_shared<const std::vector<Pipeline>>(std::move(pipelines));
    Kernel kernel{std::move(description), runner(std::move(calls), owner)};
    kernel.explain = [owner, &machine] { return Executable(*owner, 1, machine).explanation(); };
    return kernel;
}

}  // namespace

Kernel assemble(std::string description, std::vector<Pipeline> pipelines, int threads,
                const Machine& machine, Rebuild rebuild) {
    if (pipelines.size() == 1 && threads == 1 && !rebuild) {
        if (std::vector<Call> calls = flat_calls(pipelines.front(), machine); !calls.empty()) {
            return flat_kernel(std::move(description), std::move(pipelines), std::move(calls),
                               machine);
        }
    }
    const auto executable = std::make_shared<Executable>(std::move(pipelines), threads, machine);
    Kernel kernel{std::move(description), runner(executable)};
    kernel.explain = [executable] { return executable->explanation(); };
    if (rebuild) {
        kernel.adjust = [executable, again = std::move(rebuild)](const CallParameters& parameters) {
            executable->take_constants(again(parameters));
        };
    }
    return kernel;
}

}  // namespace benchrvv::pipeline
