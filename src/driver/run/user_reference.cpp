#include "driver/run/user_reference.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace benchrvv {

Failure UserReference::blame(const Failure& failure) {
    has_hung_ = has_hung_ || failure.kind() == FailureKind::hang;
    return {FailureKind::faulty_reference, failure.blaming("the reference").what()};
}

ReferenceResult UserReference::run(Backend& backend, const Problem& problem,
                                   const BufferCopies& inputs, const ReferenceCall& call) {
    const Buffers& buffers = memory_.reserve(problem);
    for (const auto& [argument, bytes] : inputs)
        std::ranges::copy(bytes, static_cast<std::byte*>(buffers[argument]));
    const Staging staging{.position = call.is_second ? Position::at_start : Position::at_end,
                          .other_poison = call.is_second};
    memory_.stage(staging);
    for (const Argument argument : problem.arguments()) {
        if (call.clears_outputs && problem.access[argument] == Access::write)
            std::fill_n(static_cast<std::byte*>(memory_.outputs()[argument]),
                        problem.tensors[argument].bytes(), std::byte{0});
    }
    backend.call(
        {.garbage = call.is_second ? protocol::Garbage::huge_positive : protocol::Garbage::nan,
         .rounding = call.rounding,
         .watches_rounding = call.watches_rounding});
    memory_.inspect();
    return {copies_of(problem, memory_.outputs(), &Problem::writes), staging.poison(),
            backend.was_exact()};
}

RunReference UserReference::prepare(const Target& target, const Problem& problem, double timeout) {
    Launch launch = target.launch;
    launch.debug = false;
    launch.runs_reference = true;
    Backend& backend = backends_.try_emplace(&target, launch, memory_).first->second;
    backend.set_timeout(timeout);
    struct State {
        Problem problem;
        bool is_prepared = false;
        /// The process may have gone with it, so it is the answer to every later run too.
        std::optional<Failure> fault;
    };
    return [this, &backend, state = std::make_shared<State>(State{problem})](
               const BufferCopies& inputs, const ReferenceCall& call) {
        if (state->fault) throw Failure(*state->fault);
        try {
            if (!std::exchange(state->is_prepared, true)) backend.prepare(state->problem);
            return run(backend, state->problem, inputs, call);
        } catch (const Failure& failure) {
            throw Failure(state->fault.emplace(blame(failure)));
        }
    };
}

}  // namespace benchrvv
