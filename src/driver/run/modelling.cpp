#include "driver/run/modelling.hpp"

#include "driver/check/fill.hpp"
#include "driver/families/rules.hpp"
#include "driver/model/log_parser.hpp"
#include "driver/model/log_text.hpp"
#include "driver/model/scaling.hpp"
#include "driver/run/checking.hpp"

namespace benchrvv {
namespace {

// The kernel has ended its checked calls in time, and the log makes it a hundred times slower.
constexpr double tracing_timeout = 1000;

Launch traced_launch(const Setup& setup, const Target& target,
                     const std::vector<std::string>& arguments) {
    // Strips as a real core makes them.
    EmulatedCpu cpu = target.emulated_cpu;
    cpu.splits_evenly = false;
    Launch launch = setup.launch_on(target, cpu);
    launch.emulator.insert(launch.emulator.end(), arguments.begin(), arguments.end());
    return launch;
}

/// In a process of its own, so that the figures do not depend on the cases before.
/// Nothing if the backend refuses the problem.
std::optional<CallTrace> trace_warm_call(const Job& job, const Setup& setup, Result& result,
                                         const Problem& problem,
                                         const std::vector<AddressRange>& ranges) {
    std::optional<CallTrace> last_call;
    int calls = 0;
    LogParser parser([&](CallTrace call) {
        last_call = std::move(call);
        ++calls;
    });
    EmulatorLog log([&](std::string_view line) { parser.read_line(line); });
    Backend backend(
        traced_launch(setup, *result.target, log.emulator_arguments(LogParser::log_items, ranges)),
        job.memory);
    backend.set_timeout(job.options.timeout.value_or(tracing_timeout));
    if (backend.prepare(problem).outcome == protocol::Outcome::unsupported) return std::nullopt;

    Case part = job.test_case;
    part.problem = problem;
    const Staging staging{.offset = job.options.offset, .for_timing = true};
    // The warm-up has other data, so that a kernel gains nothing by remembering its results.
    for (const std::uint64_t seed : {~job.options.seed, job.options.seed}) {
        fill_inputs(part, DataKind::ordinary, seed, job.memory.reserve(problem));
        job.memory.stage(staging);
        backend.call();
    }
    if (result.passed() && backend.start().computes) {
        try {
            require_right_outputs(job, problem, staging, result);
        } catch (const Failure& failure) {
            result.fail({failure.kind(), std::string("in the traced call, ") + failure.what()});
        }
    }
    log.catch_up();
    if (calls < 2) throw UnreadableLog("it does not hold both calls of the kernel");
    return last_call;
}

Model model_of(const Job& job, const Setup& setup, const CostModel& cost_model, Result& result) {
    const Core& core = result.target->core;
    Problem problem = job.test_case.problem;
    // A case may ask for threads of its own, but one core is modelled.
    problem.threads = 1;
    const std::optional<SizedTrace> trace = trace_to_scale(
        problem,
        [&](const Problem& part, const std::vector<AddressRange>& ranges) {
            return trace_warm_call(job, setup, result, part, ranges);
        },
        [&](const CallTrace& call) { return cost_model.cycles(call, core); });
    if (!trace) {
        return cost_model.without_figures(
            core,
            "the call is too long to trace, and no smaller problem was found to stand for it");
    }
    return cost_model.describe(trace->call, core,
                               {work_of(problem), trace->elements, footprint_of(problem)});
}

}  // namespace

void model_kernels(const Job& job, const Setup& setup) {
    if (!setup.cost_model) return;
    for (const Trial& trial : job.trials) {
        Result& result = trial.result;
        // Wrong values still have a cost. A call that crashed or hung has none.
        if (!result.passed() && result.status != RecordStatus::failed) continue;
        const Stopwatch stopwatch;
        try {
            result.model = model_of(job, setup, *setup.cost_model, result);
        } catch (const Failure& failure) {
            if (result.passed()) result.fail(failure);
        }
        result.duration_ms += 1e3 * stopwatch.seconds();
    }
}

}  // namespace benchrvv
