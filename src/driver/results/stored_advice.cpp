#include "driver/results/stored_advice.hpp"

#include <stdexcept>

#include "driver/grammar/contract_text.hpp"

namespace benchrvv::results {

void StoredAdvice::add(const Record& record) {
    const bool has_failed = record.failed() && !record.expected_failure;
    auto& [acceptance, backends, is_beyond] = by_kernel_[record.kernel];
    backends[record.backend] |= has_failed;
    // A case that passed may need the bounds that it was given.
    std::string needed = field(record.parameters, "accept");
    if (has_failed) needed = record.check ? record.check->tightest_accept : "";
    is_beyond = is_beyond || (has_failed && needed.empty());
    try {
        acceptance = covering(acceptance, cli::parse_acceptance(needed));
    } catch (const std::invalid_argument&) {
        // A later release may have written a kind of bound that this one does not know.
        is_beyond = true;
    }
}

std::vector<Advice> StoredAdvice::advice() const {
    std::vector<Advice> all;
    for (const auto& [kernel, needs] : by_kernel_) {
        Advice advice{.kernel = kernel,
                      .options = cli::options_of({needs.acceptance}),
                      .kernels = needs.backends.size()};
        for (const auto& [backend, has_failed] : needs.backends) {
            if (has_failed) advice.passes.push_back(backend);
        }
        if (!needs.is_beyond && !advice.passes.empty()) all.push_back(advice);
    }
    return all;
}

}  // namespace benchrvv::results
