#include "driver/run/findings.hpp"

#include <algorithm>

namespace benchrvv {
namespace {

/// A passing record speaks for all calls, each of which had the same number of elements.
void add_to(std::optional<Check>& total, const Check& check) {
    if (!total) {
        total = check;
        return;
    }
    ++total->calls;
    total->max_ulp = std::max(total->max_ulp, check.max_ulp);
    // The first call's count stands, unless it alone would make the case seem to prove little.
    if (2 * total->unspecified > total->compared)
        total->unspecified = std::min(total->unspecified, check.unspecified);
    for (const auto& [output, passes] : check.zeros_pass) total->zeros_pass[output] &= passes;
    total->constant_output = total->constant_output && check.constant_output;
}

}  // namespace

std::optional<Failure> Findings::add(const CheckedCall& call, const Check& check,
                                     Verdicts& verdicts) {
    std::optional<Failure> fault = fault_in(check);
    const bool is_wrong_value = fault && fault->kind() == FailureKind::wrong_value;
    // The record shows the first call with wrong values, unless a graver fault follows.
    if (fault && (!wrong_values_ || !is_wrong_value)) {
        result_->check = check;
    } else if (!wrong_values_) {
        add_to(result_->check, check);
    }
    const bool measures = fault ? is_wrong_value && depth_ == Depth::errors : measures_every_call();
    if (measures) errors_.add(verdicts.errors(call.staging));
    return fault;
}

void Findings::keep_wrong_values(const Failure& failure, const CheckedCall& call) {
    wrong_values_ = failure;
    // Lanes that a kernel should not have read are no matter of accuracy.
    if (call.cpu == CpuKind::undisturbed) errors_.need.rule_out();
}

void Findings::conclude(const Trial& trial) {
    std::optional<Check>& check = result_->check;
    if (check) result_->need.keep(job_->test_case.contract, check->our_bounds);
    if (!wrong_values_) {
        if (measures_every_call() && result_->passed() && check) errors_.report_largest(*check);
        return;
    }
    trial.attempt([&] {
        if (depth_ == Depth::errors) {
            add_errors_on_ordinary_data(trial.backend);
            result_->explain_wrong_values(errors_);
        }
        throw Failure(*wrong_values_);
    });
}

/// Under a bound that is not in ulp, a pass must report the error that it bounds.
bool Findings::measures_every_call() const {
    const Acceptance& acceptance = job_->test_case.contract.acceptance;
    const bool is_fast = job_->test_case.problem.precision == Tier::fast;
    return depth_ == Depth::errors && (acceptance.absolute || acceptance.relative || is_fast);
}

/// A kernel that passes is checked on ordinary data too where it is timed or traced, and the
/// advice must hold there as well.
void Findings::add_errors_on_ordinary_data(Backend& backend) {
    const Options& options = job_->options;
    if ((options.mode != Mode::check_and_time && options.mode != Mode::model) || options.gdb)
        return;
    const Problem& problem = job_->test_case.problem;
    TensorMemory& memory = job_->memory;
    const Staging staging{.offset = options.offset};
    for (const int variant : {0, 1}) {
        fill_inputs(job_->test_case, DataKind::ordinary, options.seed, memory.reserve(problem),
                    variant);
        memory.stage(staging);
        backend.call();
        errors_.add(
            Errors::of(problem, memory.inputs(), memory.outputs(), settings_for(*job_, staging)));
    }
}

}  // namespace benchrvv
