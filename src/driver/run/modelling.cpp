#include "driver/run/modelling.hpp"

#include <nlohmann/json.hpp>

#include "driver/data/fill.hpp"
#include "driver/model/bound.hpp"
#include "driver/model/tracer.hpp"

namespace benchrvv {
namespace {

// The kernel has passed its check in time, and the log makes it a hundred times slower.
constexpr double default_timeout = 300;

/// In a process of its own, so that the figures do not depend on the cases before.
/// Nothing if the backend refuses the problem.
std::optional<CallTrace> trace_warm_call(const Job& job, const Emulator& emulator,
                                         const Target& target, const Problem& problem) {
    Tracer tracer;
    Launch launch = target.launch;
    launch.emulator = {emulator.program, "-cpu", emulator.cpu({.vlen = target.vlen})};
    for (const std::string& word : tracer.emulator_arguments()) launch.emulator.push_back(word);
    Backend backend(launch, job.memory);
    backend.set_timeout(job.options.timeout.value_or(default_timeout));
    if (backend.prepare(problem).outcome == protocol::Outcome::unsupported) return std::nullopt;
    for (int call = 0; call < 2; ++call) {
        job.memory.stage({.offset = job.options.offset, .for_timing = true});
        backend.call();
    }
    std::optional<CallTrace> trace = tracer.last_call();
    if (!trace) throw std::runtime_error("the log of " + emulator.program + " holds no call");
    return trace;
}

}  // namespace

void model_kernels(const Job& job, const Setup& setup) {
    if (!setup.emulator || !setup.cost_model) return;
    Case part = job.test_case;
    part.problem = bounded_problem(part.problem);
    // A case may ask for threads of its own, but only the calling one is traced.
    part.problem.threads = 1;
    fill_inputs(part, DataKind::ordinary, job.options.seed, job.memory.reserve(part.problem));
    for (const Trial& trial : job.trials) {
        trial.attempt([&] {
            const Target& target = *trial.result.target;
            const auto trace = trace_warm_call(job, *setup.emulator, target, part.problem);
            if (!trace) {
                return trial.result.skip(
                    "Case not supported: too large to trace, and the backend refuses a part of it");
            }
            const Json model = setup.cost_model->describe(
                *trace, target.cpu, job.test_case.problem.elements(), part.problem.elements());
            trial.result.additions.emplace_back([model](Json& record) { record["model"] = model; });
        });
    }
}

}  // namespace benchrvv
