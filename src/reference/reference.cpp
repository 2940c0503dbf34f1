#include "reference/reference.hpp"

#include "reference/families.hpp"

namespace benchrvv::reference {

void evaluate(const Problem& problem, const Buffers& inputs, const Consumer& consume,
              const Terms& terms) {
    const Request request{terms, inputs, consume};
    std::visit([&](const auto& operation) { evaluate(problem, operation, request); },
               problem.operation);
}

}  // namespace benchrvv::reference
