#include "driver/check/errors.hpp"

#include <algorithm>
#include <memory>

#include "driver/check/acceptance.hpp"
#include "driver/check/expectation.hpp"
#include "driver/families/rules.hpp"
#include "driver/grammar/contract_text.hpp"
#include "reference/storage.hpp"

namespace benchrvv {
namespace {

using namespace reference;

struct Measurement {
    Errors errors;
    /// Whether each wrong number is within a step of the exact one, as it is after a wrong tie.
    bool is_all_near = true;
};

Measurement measure(const Problem& problem, const Buffers& inputs, const Buffers& outputs,
                    const CompareSettings& settings) {
    Measurement found;
    // Networks fill the whole range of a byte, but keep floats within about 8.
    const double ordinary_size = size_of(problem.tensors[problem.main_input()].type) == 1 ? 255 : 8;
    const auto extremes = std::make_unique<ExtremeInputs>(problem, inputs);
    PerElement<double> results;
    expect(problem, inputs, outputs, settings, [&](const Piece& piece) {
        Locator output(problem.tensors[piece.argument]);
        const Format format = format_of(output.tensor().type);
        load(output, piece.box, outputs[piece.argument], results);
        found.errors.need.keep(settings.contract, as_bounds(piece.approximation));
        const bool holds_numbers = benchrvv::holds_numbers(problem, piece.argument);
        const PerElement<double>* sources = nullptr;
        for (std::int64_t index = 0, count = piece.box.size(); index < count; ++index) {
            if (is_unspecified(piece, index)) continue;
            const double exact = piece.exact[index];
            const double got = results[index];
            const bool is_right = accepts(piece, index, got);
            const bool has_distance =
                holds_numbers && mismatch_kind(piece, index, got) == MismatchKind::out_of_tolerance;
            if (has_distance && !(is_right && is_flushed(exact, got)))
                found.errors.largest.raise(LargestErrors::of(format, exact, got));
            if (is_right) continue;
            if (sources == nullptr) sources = &extremes->find(piece);
            const double input = (*sources)[index];
            found.errors.need.add({format, exact, got, has_distance, input, ordinary_size});
            if (has_distance && std::isfinite(input) && std::abs(got - exact) > format.ulp(exact))
                found.is_all_near = false;
        }
    });
    return found;
}

}  // namespace

Errors Errors::of(const Problem& problem, const Buffers& inputs, const Buffers& outputs,
                  const CompareSettings& settings) {
    const auto [errors, is_all_near] = measure(problem, inputs, outputs, settings);
    if (!is_all_near || !errors.need.has_distances() || settings.contract.acceptance.any_ties)
        return errors;

    // Only the reference knows which results are ties.
    CompareSettings with_ties = settings;
    with_ties.contract.acceptance.any_ties = true;
    const Need rest = measure(problem, inputs, outputs, with_ties).errors.need;
    if (rest.has_distances()) return errors;
    Errors of_ties{errors.largest, rest};
    of_ties.need.make_ties_a_need(is_integer(problem.tensors[problem.main_output()].type));
    return of_ties;
}

void Errors::add(const Errors& other) {
    largest.raise(other.largest);
    need.add(other.need);
}

void Errors::report_largest(Check& check) const {
    check.max_ulp = std::max(check.max_ulp, largest.ulp);
    check.max_abs = largest.absolute;
    check.max_rel = largest.relative;
}

void Errors::report(Check& check) const {
    report_largest(check);
    if (const auto acceptance = need.acceptance())
        check.tightest_accept = cli::to_text(*acceptance);
}

}  // namespace benchrvv
