// The backend of `--source`: it hands each problem to the compiled statement with its signature.
#include <cerrno>
#include <string>

#include <benchrvv/backend.hpp>

#include "backend/arrays/hooks.hpp"
#include "backend/call/call.h"
#include "backend/call/custom.hpp"
#include "backend/call/plan.hpp"

namespace benchrvv::call {
namespace {

Kernel refuse(const std::string& cause) {
    return unsupported("Case not supported: " + cause);
}

Kernel bind(const BenchrvvStatement& statement, const BenchrvvCall& call,
            const Variables& variables) {
    std::vector<BenchrvvNumber> numbers;
    for (const Number& number : variables.numbers) {
        const bool is_real = number.type == Number::Type::real;
        numbers.push_back({.whole = is_real ? 0 : static_cast<std::int64_t>(number.value),
                           .real = static_cast<float>(number.value)});
    }
    // This only jumps on. A frame that saved registers would hide the kernel's clobbering them.
    return {statement.description, [function = call.function, numbers](const Buffers& buffers) {
                function(buffers.values.data(), numbers.data());
            }};
}

Kernel prepare(const BenchrvvStatement& statement, const Problem& problem) {
    if (statement.custom != nullptr) return refuse("the call was compiled for --custom");
    Names names;
    for (const char* const* name = statement.names; *name != nullptr; ++name) names.insert(*name);
    if (const std::string cause = obstacle_to(problem, names); !cause.empty()) return refuse(cause);

    const Variables variables = only(variables_of(problem), names);
    const std::string signature = signature_of(variables);
    for (const BenchrvvCall* call = statement.calls; call->signature != nullptr; ++call) {
        if (call->signature != signature) continue;
        if (call->function == nullptr)
            return refuse("the call does not compile with " + signature + ": " + call->error);
        Kernel kernel = bind(statement, *call, variables);
        kernel.explain = [problem, variables] { return plan_of(problem, variables); };
        return kernel;
    }
    return refuse("the call was not compiled for " + signature);
}

}  // namespace
}  // namespace benchrvv::call

// The linker makes this the program's `main`, so that the user's sources may have their own.
int backend_main(int count, char** arguments) asm("__wrap_main");

int backend_main(int count, char** arguments) {
    // A failed assertion begins with the program's name, which here is only a hash in the cache.
    *program_invocation_short_name = '\0';
    const BenchrvvStatement& statement =
        *benchrvv_statements[count > 1 ? std::stoul(arguments[1]) : 0];
    const bool is_fenced = benchrvv::arrays::fenced != nullptr;
    if (is_fenced) benchrvv::arrays::fence_statics(count, arguments);
    const int vlenb = benchrvv::probe_processor().vlen / 8;
    const auto prepare = [&](const benchrvv::Problem& problem) {
        const benchrvv::Kernel kernel = problem.custom
                                            ? benchrvv::call::bind_custom(statement, problem, vlenb)
                                            : benchrvv::call::prepare(statement, problem);
        return is_fenced ? benchrvv::arrays::fenced(kernel) : kernel;
    };
    const auto lay_out = [&](benchrvv::Problem& problem) {
        return benchrvv::call::lay_out_custom(statement, problem, vlenb);
    };
    return benchrvv::serve(
        prepare, {.compiler = statement.compiler, .quantization = true, .lay_out = lay_out});
}
