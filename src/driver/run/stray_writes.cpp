#include "driver/run/stray_writes.hpp"

#include <vector>

#include "driver/process/program_file.hpp"

namespace benchrvv {

std::string line_of_stray_write(const Job& job, Backend& backend, const CheckedCall& call,
                                FailureKind kind) {
    std::vector<Staging> stagings;
    if (kind == FailureKind::out_of_bounds_write)
        stagings = {{.position = Position::at_start}, {.position = Position::at_end}};
    // A setup could not write to locked buffers.
    const std::optional<Custom>& custom = job.test_case.problem.custom;
    if (kind == FailureKind::input_modified && !(custom && custom->has_setup))
        stagings.emplace_back(call.staging).locks_inputs = true;
    if (stagings.empty() || job.options.gdb || !has_source_lines(backend.launch().program))
        return "";
    std::string line;
    for (auto staging = stagings.begin(); staging != stagings.end() && line.empty(); ++staging) {
        try {
            backend.prepare(job.test_case.problem);
            job.memory.stage(*staging);
            backend.call(call.entry);
        } catch (const Failure& failure) {
            if (failure.kind() == FailureKind::out_of_bounds_write) line = failure.line();
        }
    }
    // Inputs stay locked for as long as the process lives.
    backend.stop();
    return line;
}

}  // namespace benchrvv
