// The part of a program that one `--call` can reach, without libraries and our runtime.
#pragma once

#include <string>
#include <vector>

#include "driver/inspection/program_image.hpp"
#include "driver/inspection/thresholds.hpp"

namespace benchrvv::inspection {

struct KernelCode {
    /// The addresses of its instructions, in order. Those that can only end in an abort or a trap,
    /// as a failed assertion does, are left out: no right run gets there.
    std::vector<Address> instructions;
    /// The jumps by which it ends in a library's function. They leave no trace on the stack.
    std::vector<Address> tail_calls;
    Thresholds thresholds;
    /// The instructions that the reference of `--custom` can reach.
    std::vector<Address> of_reference;
};

/// Follows every branch, call and pointer to a function. `statement` names the call's
/// BenchrvvStatement.
KernelCode find_kernel_code(ProgramImage& image, const std::string& statement);

}  // namespace benchrvv::inspection
