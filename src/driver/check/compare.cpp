#include "driver/check/compare.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>
#include <optional>

#include "driver/check/acceptance.hpp"
#include "driver/check/expectation.hpp"
#include "driver/check/worst_mismatches.hpp"
#include "driver/families/rules.hpp"
#include "reference/format.hpp"
#include "reference/loops.hpp"
#include "reference/reference.hpp"
#include "reference/storage.hpp"

namespace benchrvv {
namespace {

using namespace reference;
using Clock = std::chrono::steady_clock;
using Index = std::int64_t;

/// The distance from the exact result. It is 0 or NaN where it would say nothing: for infinities,
/// NaN, and a result that was flushed to zero.
double ulp_error(const Format& format, double exact, double got) {
    // The reciprocal of a power of two.
    const auto per_ulp = std::bit_cast<double>(std::bit_cast<std::uint64_t>(0x1p1023) -
                                               std::bit_cast<std::uint64_t>(format.ulp(exact)));
    const double error = std::abs(got - exact) * per_ulp;
    return is_flushed(exact, got) || error == infinity ? 0 : error;
}

/// Finds out whether one value would pass for every element.
class ConstantFinder {
public:
    void add(const Piece& piece) {
        for (Index index = 0, count = piece.box.size(); index < count && found(); ++index) {
            if (is_unspecified(piece, index)) continue;
            // A NaN input shows through a function that is otherwise constant.
            if (std::isnan(piece.low[index]) || piece.or_nan[index]) continue;
            low_ = std::max(low_, piece.low[index]);
            high_ = std::min(high_, piece.high[index]);
        }
    }

    [[nodiscard]] bool found() const { return low_ <= high_; }

private:
    double low_ = -infinity;
    double high_ = infinity;
};

class Checker {
public:
    Checker(const Problem& problem, const Buffers& inputs, const Buffers& outputs,
            const CompareSettings& settings, Untouched* untouched)
        : problem_(problem),
          inputs_(inputs),
          outputs_(outputs),
          settings_(settings),
          untouched_(untouched),
          extremes_(problem, inputs) {
        worst_.fill(0);
    }

    Check run() {
        Clock::duration in_reference{};
        Clock::time_point resumed = Clock::now();
        const auto consume = [&](const Piece& piece) {
            in_reference += Clock::now() - resumed;
            if (piece.argument == problem_.main_output()) {
                constant_.add(piece);
                result_.our_bounds = as_bounds(piece.approximation);
            }
            if (problem_.custom) note_zeros(piece);
            check(piece);
            resumed = Clock::now();
        };
        expect(problem_, inputs_, outputs_, settings_, consume);
        for (const Argument argument : problem_.arguments()) {
            if (problem_.writes(argument)) check_padding(argument);
        }
        result_.max_ulp = std::ranges::max(worst_);
        worst_mismatches_.report(result_);
        if (settings_.gathered != nullptr) settings_.gathered->add(worst_mismatches_);
        result_.constant_output = problem_.elements() > 1 && constant_.found();
        result_.reference_nanoseconds =
            std::chrono::duration<double, std::nano>(in_reference).count();
        return std::move(result_);
    }

private:
    Locator& locator(Argument argument) {
        auto& slot = locators_[argument];
        if (!slot) slot = std::make_unique<Locator>(problem_.tensors[argument]);
        return *slot;
    }

    /// A user's reference, or a tolerance that follows from it, may leave nothing to check. Whole
    /// numbers that are exactly 0, such as an index, are no such case.
    void note_zeros(const Piece& piece) {
        const bool is_exact = is_integer(problem_.tensors[piece.argument].type) &&
                              settings_.contract.acceptance == Acceptance();
        bool& passes =
            result_.zeros_pass.try_emplace(problem_.name(piece.argument), !is_exact).first->second;
        for (Index index = 0; passes && index < piece.box.size(); ++index) {
            passes = accepts(piece, index, 0) || std::isnan(piece.low[index]) ||
                     piece.exact[index] == poison_in(piece.argument);
        }
    }

    /// One vectorised pass settles most boxes.
    void check(const Piece& piece) {
        const Index count = piece.box.size();
        const Format format = format_of(problem_.tensors[piece.argument].type);
        load(locator(piece.argument), piece.box, outputs_[piece.argument], got_);
        const double poison = poison_in(piece.argument);
        bool settled = false;
        with_wide_vectors([this, &piece, &settled, count, format, poison] {
            Index plain = 0;
#pragma omp simd reduction(+ : plain)
            for (Index index = 0; index < count; ++index) {
                const double low = piece.low[index];
                const double high = piece.high[index];
                const double got = got_[index];
                const bool specified = low != -infinity || high != infinity;
                const bool right =
                    (low <= got && got <= high) || (std::isnan(low) && std::isnan(got));
                const bool untouched = looks_untouched(format, piece.exact[index], got, poison);
                plain += right && specified && !untouched ? 1 : 0;
                const double error = ulp_error(format, piece.exact[index], got);
                const double worst = worst_[index];
                worst_[index] = blend(specified && !untouched && error > worst, error, worst);
            }
            settled = plain == count;
        });
        result_.compared += count;
        if (!settled || piece.signed_zeros) inspect(piece);
    }

    /// NaN, which equals nothing, for an output that held data before the call.
    [[nodiscard]] double poison_in(Argument argument) const {
        const bool held_data =
            problem_.reads(argument) || (problem_.in_place && argument == problem_.main_output());
        return held_data ? not_a_number
                         : poison_value(problem_.tensors[argument].type, settings_.poison);
    }

    void inspect(const Piece& piece) {
        const PerElement<double>* extremes = nullptr;
        const Format format = format_of(problem_.tensors[piece.argument].type);
        const double poison = poison_in(piece.argument);
        for (Index index = 0, count = piece.box.size(); index < count; ++index) {
            const bool is_wrong =
                !is_unspecified(piece, index) && !accepts(piece, index, got_[index]);
            if (is_unspecified(piece, index)) ++result_.unspecified;
            if (is_wrong && extremes == nullptr) extremes = &extremes_.find(piece);
            if (is_wrong) record(piece, index, !std::isfinite((*extremes)[index]));
            if ((is_wrong && got_[index] == poison) ||
                looks_untouched(format, piece.exact[index], got_[index], poison)) {
                ++result_.unwritten;
                Locator& output = locator(piece.argument);
                if (untouched_ == nullptr) continue;
                untouched_->add(piece.argument,
                                output.first(piece.box) + output.distances(piece.box)[index]);
            }
        }
    }

    void record(const Piece& piece, Index index, bool has_special_input) {
        ++result_.mismatches;
        if (result_.first_mismatches.size() < settings_.mismatches_to_keep) {
            result_.first_mismatches.push_back(describe(piece, index));
        }
        // One wrong byte in 256 equals the poison by chance, so bytes are not named by it.
        const bool is_unwritten = size_of(problem_.tensors[piece.argument].type) > 1 &&
                                  got_[index] == poison_in(piece.argument);
        const MismatchKind kind =
            is_unwritten ? MismatchKind::unwritten : mismatch_kind(piece, index, got_[index]);
        // A NaN or an infinity is worst where the inputs are finite, which no contract waives, and
        // then where the result is nearest to zero.
        const double size = std::abs(piece.exact[index]);
        const double badness =
            kind == MismatchKind::out_of_tolerance
                ? ulp_of(piece, index)
                : (has_special_input ? 0 : 2) + (std::isnan(size) ? 0 : 1 / (1 + size));
        worst_mismatches_.add(kind, badness, [&] { return describe(piece, index); });
    }

    [[nodiscard]] double ulp_of(const Piece& piece, Index index) const {
        const Format format = format_of(problem_.tensors[piece.argument].type);
        return std::abs(got_[index] - piece.exact[index]) / format.ulp(piece.exact[index]);
    }

    results::WrongValue describe(const Piece& piece, Index index) {
        const Shape coordinates = piece.box.coordinates(index);
        const Tensor& tensor = problem_.tensors[piece.argument];
        Index position = 0;
        for (int dimension = 0; dimension < tensor.rank; ++dimension) {
            position = position * tensor.sizes[dimension] + coordinates[dimension];
        }
        return {.tensor = problem_.name(piece.argument),
                .index = position,
                .coordinates = coordinates,
                .inputs = inputs_at(piece.argument, coordinates),
                .low = piece.low[index],
                .high = piece.high[index],
                .got = got_[index],
                .ulp = ulp_of(piece, index)};
    }

    /// For an output with one element a channel, only the inputs of that shape.
    results::Named<double> inputs_at(Argument output, const Shape& coordinates) {
        Box point = whole(problem_.tensors[output]);
        std::ranges::copy(coordinates, point.origin.begin());
        point.extent.fill(1);
        results::Named<double> values;
        PerElement<double> value;
        for (const Argument argument : problem_.arguments()) {
            if (!problem_.reads(argument) ||
                !lies_under(problem_.tensors[argument], problem_.tensors[output]))
                continue;
            load(locator(argument), point, inputs_[argument], value);
            values.emplace_back(problem_.name(argument), value[0]);
        }
        return values;
    }

    void check_padding(Argument argument) {
        for_each_padding_box(problem_.tensors[argument], [&](Locator& padded, const Box& box) {
            load(padded, box, outputs_[argument], got_);
            result_.dirty_padding +=
                box.size() - std::count(got_.begin(), got_.begin() + box.size(), 0);
        });
    }

    const Problem& problem_;
    const Buffers& inputs_;
    const Buffers& outputs_;
    const CompareSettings& settings_;
    Untouched* untouched_;
    ExtremeInputs extremes_;
    PerArgument<std::unique_ptr<Locator>> locators_;
    Check result_;
    ConstantFinder constant_;
    PerElement<double> got_;
    PerElement<double> worst_;
    WorstMismatches worst_mismatches_;
};

}  // namespace

Check compare_outputs(const Problem& problem, const Buffers& inputs, const Buffers& outputs,
                      const CompareSettings& settings, Untouched* untouched) {
    return std::make_unique<Checker>(problem, inputs, outputs, settings, untouched)->run();
}

std::vector<double> read_values(const Problem& problem, Argument argument, const void* data) {
    const Tensor& tensor = problem.tensors[argument];
    std::vector<double> values(tensor.elements());
    Locator memory(tensor);
    Locator order(rules_of(problem).value_order(problem, argument));
    PerElement<double> loaded;
    for_each_box(whole(tensor), [&](const Box& box) {
        load(memory, box, data, loaded);
        const Index first = order.first(box);
        const auto distances = order.distances(box);
        for (std::size_t index = 0; index < distances.size(); ++index) {
            values[first + distances[index]] = loaded[index];
        }
    });
    return values;
}

}  // namespace benchrvv
