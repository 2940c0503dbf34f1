#include "driver/run/diagnosis.hpp"

#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/run/examination.hpp"

namespace benchrvv {

bool Diagnosis::passes_on(const Job& job, const Target& target, const EmulatedCpu& cpu) {
    Launch launch = setup_->launch_on(target, cpu);
    launch.debug = false;
    Backend& backend =
        backends_.try_emplace({&target, cpu.vlen, cpu.poisons_lanes}, launch, *memory_)
            .first->second;
    backend.set_timeout(job.trials.front().backend.timeout());
    Options options = job.options;
    options.dump_directory.clear();

    Result result(target);
    const Trial trial{backend, result};
    trial.attempt([&] {
        if (backend.prepare(job.test_case.problem).outcome != protocol::Outcome::done)
            result.skip("");
    });
    if (result.passed())
        examine({job.test_case, options, job.memory, {&trial, 1}}, Depth::first_failure);
    return result.passed();
}

void Diagnosis::explain(const Job& job, Result& result) {
    const Target& target = *result.target;
    // A race comes and goes by itself, a hang takes long, and an illegal instruction says its
    // cause.
    if (!setup_->diagnoses || !target.emulated() || job.test_case.problem.threads > 1 ||
        job.options.gdb || result.status == RecordStatus::timeout ||
        result.failure == name_of(FailureKind::faulty_reference) ||
        result.failure == name_of(FailureKind::illegal_instruction)) {
        return;
    }
    if (result.status == RecordStatus::crashed && crashes_left_-- <= 0) return;
    // Then one of the other CPUs is the cause, and the reason says so already.
    if (passes_on(job, target, target.emulated_cpu)) return;

    EmulatedCpu cpu = target.emulated_cpu;
    cpu.poisons_lanes = false;
    if (passes_on(job, target, cpu)) {
        // Poison is no rounding error, and no contract should be cut to fit it.
        if (result.check) result.check->max_abs = result.check->max_rel = std::nullopt;
        if (result.check) result.check->tightest_accept.clear();
        result.need.rule_out();
        result.reason +=
            "; it passes when agnostic lanes keep their values, so it needs an undisturbed tail or "
            "mask (tu, mu)";
        return;
    }
    cpu.poisons_lanes = true;
    std::vector<int> passing;
    for (const int vlen : {128, 256, 512, 1024}) {
        cpu.vlen = vlen;
        if (vlen != target.vlen && passes_on(job, target, cpu)) passing.push_back(vlen);
    }
    if (!passing.empty())
        result.reason += fmt::format("; it passes at VLEN {}", fmt::join(passing, ", "));
}

}  // namespace benchrvv
