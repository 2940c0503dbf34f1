#include "driver/check/errors.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include <fmt/format.h>

#include "driver/check/acceptance.hpp"
#include "driver/check/expectation.hpp"
#include "driver/grammar/contract_text.hpp"
#include "reference/storage.hpp"

namespace benchrvv {
namespace {

using namespace reference;

/// To two digits, and above the value by enough that rounding in the check cannot undo it.
double rounded_up(double value) {
    if (value == 0) return 0;
    const double unit = std::pow(10, std::floor(std::log10(value)) - 1);
    return std::stod(fmt::format("{:.2g}", std::ceil(value / unit * (1 + 1e-9)) * unit));
}

}  // namespace

void Errors::Largest::raise(const Largest& other) {
    ulp = std::max(ulp, other.ulp);
    absolute = std::max(absolute, other.absolute);
    relative = std::max(relative, other.relative);
}

void Errors::add_distance(const Format& format, double exact, double got) {
    const double distance = std::abs(got - exact);
    const double ulp = distance / format.ulp(exact);
    const int bucket = ulp <= 1 ? 0
                                : std::min(std::ilogb(std::nextafter(ulp, 0)) + 1,
                                           static_cast<int>(buckets_.size()) - 1);
    buckets_.at(bucket).raise({ulp, distance, distance == 0 ? 0 : distance / std::abs(exact)});
}

void Errors::add(const Problem& problem, const Buffers& inputs, const Buffers& outputs,
                 const CompareSettings& settings) {
    format_ = format_of(problem.tensors[problem.main_output()].type);
    needs_any_specials_ = needs_any_specials_ || settings.acceptance.any_specials;
    const auto specials = std::make_unique<SpecialInputs>(problem, inputs);
    PerElement<double> results;
    // Without the user's bounds, which a suggestion must be able to replace.
    expect(problem, inputs, settings.tolerance, {.any_specials = settings.acceptance.any_specials},
           [&](const Piece& piece) {
               Locator output(problem.tensors[piece.argument]);
               const DataType type = output.tensor().type;
               load(output, piece.box, outputs[piece.argument], results);
               const PerElement<bool>& is_special = specials->find(piece);
               for (std::int64_t index = 0, count = piece.box.size(); index < count; ++index) {
                   if (is_unspecified(piece, index)) continue;
                   const double exact = piece.exact[index];
                   const double got = results[index];
                   const bool is_right = accepts(piece, index, got);
                   const bool is_measurable =
                       holds_numbers(piece.argument) &&
                       mismatch_kind(piece, index, got) == MismatchKind::out_of_tolerance;
                   if (!is_right && is_special[index]) {
                       needs_any_specials_ = true;
                   } else if (!is_measurable) {
                       is_hopeless_ = is_hopeless_ || !is_right;
                   } else if (!is_right || !is_flushed(exact, got)) {
                       add_distance(format_of(type), exact, got);
                       if (!is_integer(type)) continue;
                       steps_ = std::max(
                           {steps_.value_or(0), piece.low[index] - got, got - piece.high[index]});
                   }
               }
           });
}

/// Results near zero are often many ulp off and yet very close. So an absolute bound takes over the
/// largest errors in ulp, as long as it is no looser than the bound in ulp is for a result of 1.
Acceptance Errors::tightest_for_floats() const {
    const Largest all = overall();
    Largest below;
    double absolute = 0;
    for (std::size_t last = 0; last < buckets_.size(); ++last) {
        below.raise(buckets_.at(last));
        absolute = 0;
        for (const Largest& bucket : std::span(buckets_).subspan(last + 1))
            absolute = std::max(absolute, bucket.absolute);
        if (absolute <= std::ldexp(format_.epsilon, static_cast<int>(last))) break;
    }
    // One bound is easier to promise than two, unless it is far looser.
    constexpr double much_looser = 64;
    const bool ulp_would_do = all.ulp <= much_looser * std::max(below.ulp, 1.0);
    if (!ulp_would_do && all.absolute <= 2 * absolute)
        return {.absolute = rounded_up(all.absolute)};
    if (ulp_would_do) {
        below = all;
        absolute = 0;
    }

    Acceptance acceptance;
    // Thousands of ulp say less to a reader than the same error as a share.
    if (below.ulp > 1000 && below.relative <= below.ulp * format_.epsilon) {
        acceptance.relative = rounded_up(below.relative);
    } else {
        acceptance.ulp = rounded_up(below.ulp);
    }
    if (absolute > 0) acceptance.absolute = rounded_up(absolute);
    return acceptance;
}

Errors::Largest Errors::overall() const {
    Largest all;
    for (const Largest& bucket : buckets_) all.raise(bucket);
    return all;
}

void Errors::report_largest(Check& check) const {
    const Largest all = overall();
    check.max_ulp = std::max(check.max_ulp, all.ulp);
    check.max_abs = all.absolute;
    check.max_rel = all.relative;
}

void Errors::report(Check& check) const {
    report_largest(check);
    if (is_hopeless_) return;
    Acceptance acceptance =
        format_.epsilon == 0 && steps_ ? Acceptance{.steps = steps_} : tightest_for_floats();
    // Such a bound would pass almost anything, so it is no advice.
    constexpr double absurd = 0.1;
    if (std::max({acceptance.ulp.value_or(0) * format_.epsilon, acceptance.relative.value_or(0),
                  acceptance.absolute.value_or(0),
                  acceptance.steps.value_or(0) / (format_.highest - format_.lowest)}) > absurd)
        return;
    acceptance.any_specials = needs_any_specials_;
    check.tightest_accept = cli::to_text(acceptance);
}

}  // namespace benchrvv
