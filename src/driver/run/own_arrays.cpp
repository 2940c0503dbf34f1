#include "driver/run/own_arrays.hpp"

namespace benchrvv {

void check_own_arrays(const Job& job, const Backend& backend, const CheckedCall& call) {
    Backend* const copy = backend.fenced_copy();
    // An index may come from the data, so each set of data is tried once.
    const bool has_new_data = call.variant == call.number - 1;
    if (copy == nullptr || call.cpu != CpuKind::main || !has_new_data) return;
    try {
        copy->set_timeout(backend.timeout());
        if (call.is_first()) copy->prepare(job.test_case.problem);
        job.memory.stage(call.staging);
        copy->call(call.entry);
    } catch (const Failure&) {
        if (copy->has_overrun_array()) throw;
    }
}

}  // namespace benchrvv
