// A backend for this machine whose slowdown is real and known. It does each scalar kernel's work
// 20 times a call, and 23 times, which is 15% longer, where SLOW_ELEMENTS is the problem's number
// of elements or `all`.
#include <cstdlib>
#include <string>

#include <benchrvv/backend.hpp>

#include "kernels/scalar/scalar.hpp"

namespace {

bool is_slowed(const benchrvv::Problem& problem) {
    const char* const setting = std::getenv("SLOW_ELEMENTS");
    return setting != nullptr &&
           (setting == std::to_string(problem.elements()) || setting == std::string("all"));
}

benchrvv::Kernel prepare(const benchrvv::Problem& problem) {
    benchrvv::Kernel kernel = benchrvv::scalar::prepare(problem);
    if (!kernel) return kernel;
    kernel.run = [once = kernel.run, rounds = is_slowed(problem) ? 23 : 20](const auto& buffers) {
        for (int round = 0; round < rounds; ++round) once(buffers);
    };
    return kernel;
}

}  // namespace

int main() {
    return benchrvv::serve(prepare, {.needs_vectors = false});
}
