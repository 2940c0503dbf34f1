#include "driver/results/stored_advice.hpp"

#include <stdexcept>

#include "driver/grammar/contract_text.hpp"

namespace benchrvv::results {

void StoredAdvice::add(const Record& record) {
    const bool has_failed = record.failed() && !record.expected_failure;
    backends_[record.backend] |= has_failed;
    // A case that passed may need the bounds that it was given.
    std::string needed = field(record.parameters, "accept");
    if (has_failed) needed = record.check ? record.check->tightest_accept : "";
    is_beyond_ = is_beyond_ || (has_failed && needed.empty());
    try {
        acceptance_ = covering(acceptance_, cli::parse_acceptance(needed));
    } catch (const std::invalid_argument&) {
        // A later release may have written a kind of bound that this one does not know.
        is_beyond_ = true;
    }
}

std::optional<Advice> StoredAdvice::advice() const {
    Advice advice{.options = cli::options_of({acceptance_}), .kernels = backends_.size()};
    for (const auto& [backend, has_failed] : backends_) {
        if (has_failed) advice.passes.push_back(backend);
    }
    if (is_beyond_ || advice.passes.empty()) return {};
    return advice;
}

}  // namespace benchrvv::results
