#include "driver/check/expectation.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "driver/check/acceptance.hpp"
#include "driver/check/benchdnn_tolerance.hpp"
#include "driver/families/rules.hpp"
#include "reference/storage.hpp"

namespace benchrvv {
namespace {

using namespace reference;

/// Replaces our allowance for approximating a function by the user's bounds, which may be tighter.
/// The rest of each interval stays: what cancellation and the order of a sum may cause, a NaN or an
/// infinity that we expect or allow, and a zero for a result below the normal range.
void apply_bounds(const Acceptance& acceptance, DataType type, Piece& piece) {
    const bool counts_steps = acceptance.steps && is_integer(type);
    if (!acceptance.has_distance() && !counts_steps) return;
    const Format format = format_of(type);
    const Approximation theirs{acceptance.ulp.value_or(0), acceptance.absolute.value_or(0),
                               acceptance.relative.value_or(0)};
    const Approximation& ours = piece.approximation;
    piece.signed_zeros = false;
    for (std::int64_t index = 0, count = piece.box.size(); index < count; ++index) {
        const double exact = piece.exact[index];
        if (!std::isfinite(exact) || std::isnan(piece.low[index])) continue;
        const double distance = theirs.at(format, exact);
        double low = std::min(exact - distance, format.round_any(exact));
        double high = std::max(exact + distance, format.round_any(exact));
        const auto include = [&](double from, double to) {
            low = std::min(low, from);
            high = std::max(high, to);
        };
        const double taken = std::max(ours.at(format, exact) - distance, 0.0);
        if (taken == 0 || !ours.is_only_error)
            include(piece.low[index] + taken, piece.high[index] - taken);
        if (counts_steps)
            include(piece.low[index] - *acceptance.steps, piece.high[index] + *acceptance.steps);
        if (std::isinf(piece.low[index]) || std::isinf(piece.high[index]))
            include(piece.low[index], piece.high[index]);
        if (is_flushed(exact, 0) && accepts(piece, index, 0)) include(0, 0);
        piece.low[index] = is_integer(type) ? std::ceil(low) : format.overflow(low);
        piece.high[index] = is_integer(type) ? std::floor(high) : format.overflow(high);
    }
}

class Adjuster {
public:
    Adjuster(const Problem& problem, const Buffers& inputs, const CompareSettings& settings)
        : problem_(problem),
          tolerance_(settings.tolerance),
          acceptance_(settings.contract.acceptance),
          extremes_(problem, inputs) {}

    const Piece& adjust(const Piece& original) {
        piece_ = original;
        if (holds_numbers(problem_, piece_.argument)) {
            if (tolerance_ == Tolerance::benchdnn) loosen_like_benchdnn(problem_, piece_);
            apply_bounds(acceptance_, problem_.tensors[piece_.argument].type, piece_);
        }
        if (acceptance_.specials != Specials::none) waive_specials();
        return piece_;
    }

private:
    void waive_specials() {
        const PerElement<double>& inputs = extremes_.find(piece_);
        for (std::int64_t index = 0, count = piece_.box.size(); index < count; ++index) {
            if (std::isfinite(inputs[index])) continue;
            if (std::isinf(inputs[index]) && acceptance_.specials == Specials::nan) continue;
            piece_.low[index] = -infinity;
            piece_.high[index] = infinity;
        }
    }

    const Problem& problem_;
    Tolerance tolerance_;
    const Acceptance& acceptance_;
    ExtremeInputs extremes_;
    Piece piece_;
};

}  // namespace

void expect(const Problem& problem, const Buffers& inputs, const Buffers& outputs,
            const CompareSettings& settings, const Consumer& consume) {
    const Acceptance& acceptance = settings.contract.acceptance;
    const Terms terms{.contract = settings.tolerance == Tolerance::strict  ? Contract::strict
                                  : settings.tolerance == Tolerance::tight ? Contract::tight
                                                                           : Contract::lenient,
                      .any_ties = acceptance.any_ties,
                      .outputs = &outputs,
                      .poison = settings.poison};
    if (terms.contract != Contract::lenient && acceptance == Acceptance())
        return settings.oracle(problem, inputs, consume, terms);
    const auto adjuster = std::make_unique<Adjuster>(problem, inputs, settings);
    settings.oracle(
        problem, inputs, [&](const Piece& piece) { consume(adjuster->adjust(piece)); }, terms);
}

Acceptance as_bounds(const Approximation& approximation) {
    const auto bound = [](double size) { return size > 0 ? std::optional(size) : std::nullopt; };
    return {bound(approximation.ulp), bound(approximation.absolute), bound(approximation.relative)};
}

ExtremeInputs::ExtremeInputs(const Problem& problem, const Buffers& inputs) : problem_(problem) {
    for (const Argument argument : problem.arguments()) {
        if (problem.reads(argument))
            inputs_.emplace_back(Locator(problem.tensors[argument]), inputs[argument]);
    }
}

const PerElement<double>& ExtremeInputs::find(const Piece& piece) {
    const std::int64_t count = piece.box.size();
    std::fill_n(found_.begin(), count, 0);
    if (piece.find_extremes) piece.find_extremes(piece.box, found_);
    for (auto& [locator, data] : inputs_) {
        if (!lies_under(locator.tensor(), problem_.tensors[piece.argument])) continue;
        load(locator, piece.box, data, values_);
        for (std::int64_t index = 0; index < count; ++index) {
            found_[index] = more_extreme(found_[index], values_[index]);
        }
    }
    return found_;
}

}  // namespace benchrvv
