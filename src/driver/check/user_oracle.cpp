#include "driver/check/user_oracle.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "driver/check/fill.hpp"
#include "driver/check/tolerance.hpp"
#include "driver/process/failure.hpp"

namespace benchrvv {
namespace {

using namespace reference;

/// Up to this size, what is known of each set of data is kept for when that set comes again.
constexpr std::int64_t most_elements_remembered = 1 << 18;

/// The bytes of one output, element by element.
class Elements {
public:
    Elements(const Tensor& tensor, const void* data)
        : width_(size_of(tensor.type)), data_(static_cast<const char*>(data)) {}

    [[nodiscard]] std::string_view operator[](std::int64_t index) const {
        return {data_ + index * width_, width_};
    }
    [[nodiscard]] bool holds(std::int64_t index, std::byte poison) const {
        return (*this)[index].find_first_not_of(static_cast<char>(poison)) ==
               std::string_view::npos;
    }

private:
    std::size_t width_;
    const char* data_;
};

[[noreturn]] void blame_reference(const std::string& reason) {
    throw Failure(FailureKind::faulty_reference, reason);
}

class UserOracle {
public:
    UserOracle(Case test_case, RunReference run)
        : case_(std::move(test_case)), run_(std::move(run)) {}

    void evaluate(const Buffers& inputs, const Consumer& consume, const Terms& terms) {
        Answer& answer = answer_for(inputs);
        // Finding the ties takes many runs, and most data has none that matters.
        const bool any_ties = terms.any_ties && !agrees(answer.result, terms);
        if (any_ties) answer.tolerance.find_ties();
        for (const auto& [argument, bytes] : answer.result.outputs) {
            std::vector<double> got;
            if (terms.outputs != nullptr) {
                require_unwritten(answer, argument, terms);
                got = values_of(problem_.tensors[argument], (*terms.outputs)[argument]);
            }
            hand_over(answer, argument, bounds_for(answer, argument, got, any_ties), consume,
                      terms);
        }
    }

private:
    /// What the reference says of one set of data.
    struct Answer {
        ReferenceResult result;
        /// For each output, the elements that it leaves alone.
        std::map<Argument, std::vector<bool>> unwritten;
        MeasuredTolerance tolerance;
    };

    /// Whether a kernel has given the very bytes of the reference.
    static bool agrees(const ReferenceResult& result, const Terms& terms) {
        return terms.outputs != nullptr &&
               std::ranges::all_of(result.outputs, [&](const auto& output) {
                   const auto* const got =
                       static_cast<const std::byte*>((*terms.outputs)[output.first]);
                   return std::equal(output.second.begin(), output.second.end(), got);
               });
    }

    Answer& answer_for(const Buffers& buffers) {
        std::size_t hash = 0;
        std::int64_t elements = 0;
        for (const Argument argument : problem_.arguments()) {
            const Tensor& tensor = problem_.tensors[argument];
            elements += tensor.elements();
            if (!problem_.reads(argument)) continue;
            const std::string_view bytes(static_cast<const char*>(buffers[argument]),
                                         tensor.bytes());
            hash = hash * 0x9E37'79B9'7F4A'7C15 + std::hash<std::string_view>()(bytes);
        }
        if (const auto known = answers_.find(hash); known != answers_.end()) return known->second;
        if (elements > most_elements_remembered) answers_.clear();
        BufferCopies inputs = copies_of(problem_, buffers);
        const DataTraits traits = traits_of(problem_, inputs);
        ReferenceResult result = run_(inputs, {.watches_rounding = traits.grain > 0});
        auto unwritten = find_unwritten(inputs, result);
        require_numbers(result);
        MeasuredTolerance tolerance(problem_, run_, count_terms_, std::move(inputs), result);
        return answers_
            .emplace(hash, Answer{std::move(result), std::move(unwritten), std::move(tolerance)})
            .first->second;
    }

    /// A value may equal the poison by chance, so it takes a second run with other poison to tell.
    /// The first set of data gets that run in any case, to see that the reference repeats itself.
    std::map<Argument, std::vector<bool>> find_unwritten(const BufferCopies& inputs,
                                                         const ReferenceResult& first) {
        std::map<Argument, std::vector<bool>> unwritten;
        std::optional<ReferenceResult> second;
        const bool checks_all = !std::exchange(is_repeatable_, true);
        std::int64_t written = 0;
        std::int64_t total = 0;
        for (const auto& [argument, bytes] : first.outputs) {
            const Tensor& tensor = problem_.tensors[argument];
            const Elements before(tensor, bytes.data());
            std::vector<bool>& marks = unwritten[argument] = std::vector<bool>(tensor.elements());
            for (std::int64_t index = 0; index < std::ssize(marks); ++index) {
                const bool has_poison =
                    !problem_.reads(argument) && before.holds(index, first.poison);
                if (!has_poison && !checks_all) continue;
                if (!second) second = run_(inputs, {.is_second = true});
                const Elements after(tensor, second->outputs.at(argument).data());
                marks[index] = has_poison && after.holds(index, second->poison);
                if (marks[index] || before[index] == after[index]) continue;
                is_repeatable_ = false;
                blame_reference(
                    fmt::format("the reference is not repeatable: two calls on the same data gave "
                                "different values for {}[{}]. "
                                "If it reads an output or a work buffer first, declare that with "
                                "--inout, or fill it in --setup",
                                problem_.name(argument), index));
            }
            total += std::ssize(marks);
            written += std::ranges::count(marks, false);
        }
        if (checks_all && written < total) require_unread(inputs, unwritten);
        has_written_ = has_written_ || written > 0;
        if (total > 0 && !has_written_ && !any_set_gives(&UserOracle::has_other_than_poison))
            blame_reference("the reference writes none of the outputs");
        has_written_ = true;
        return unwritten;
    }

    /// The poison is so large that adding to it changes nothing, and then a kernel that adds any
    /// other number would pass. So what seems unwritten must also stay 0 when it starts as 0.
    void require_unread(const BufferCopies& inputs,
                        const std::map<Argument, std::vector<bool>>& unwritten) {
        for (const auto& [argument, bytes] : run_(inputs, {.clears_outputs = true}).outputs) {
            const Elements elements(problem_.tensors[argument], bytes.data());
            const std::vector<bool>& marks = unwritten.at(argument);
            for (std::int64_t index = 0; index < std::ssize(marks); ++index) {
                if (!marks[index] || elements.holds(index, std::byte{0})) continue;
                is_repeatable_ = false;
                blame_reference(fmt::format(
                    "the reference reads {}[{}] before it writes it; declare that with --inout, or "
                    "fill it in --setup",
                    problem_.name(argument), index));
            }
        }
    }

    [[nodiscard]] bool has_other_than_poison(const ReferenceResult& result) const {
        return std::ranges::any_of(result.outputs, [&](const auto& output) {
            return std::ranges::count(output.second, result.poison) < std::ssize(output.second);
        });
    }

    /// Whether each output has an element that is written, and not with NaN, or has none written.
    [[nodiscard]] bool has_numbers(const ReferenceResult& result) const {
        return std::ranges::all_of(result.outputs, [&](const auto& output) {
            const Tensor& tensor = problem_.tensors[output.first];
            const Elements elements(tensor, output.second.data());
            const std::vector<double> values = values_of(tensor, output.second.data());
            for (std::int64_t index = 0; index < std::ssize(values); ++index) {
                if (!std::isnan(values[index]) && !elements.holds(index, result.poison))
                    return true;
            }
            return std::ranges::none_of(values, [](double value) { return std::isnan(value); });
        });
    }

    /// One set of data may lie outside a function's domain, so the others have their say.
    [[nodiscard]] bool any_set_gives(bool (UserOracle::*wanted)(const ReferenceResult&)
                                         const) const {
        for (int variant = 0; variant < data_variants(problem_, DataKind::hunting); ++variant) {
            if ((this->*wanted)(run_(generated_inputs(case_, DataKind::hunting, variant), {})))
                return true;
        }
        return false;
    }

    void require_numbers(const ReferenceResult& result) {
        // For the user's own values, NaN may be just the answer that is asked for.
        has_numbers_ = has_numbers_ || !case_.values.empty() || has_numbers(result) ||
                       any_set_gives(&UserOracle::has_numbers);
        if (!has_numbers_)
            blame_reference(
                "the reference gives only NaN; keep the inputs in its domain with 'in LOW:HIGH'");
    }

    void require_unwritten(const Answer& answer, Argument argument, const Terms& terms) const {
        const Elements got(problem_.tensors[argument], (*terms.outputs)[argument]);
        const std::vector<bool>& unwritten = answer.unwritten.at(argument);
        for (std::int64_t index = 0; index < std::ssize(unwritten); ++index) {
            if (!unwritten[index] || got.holds(index, terms.poison)) continue;
            throw Failure(
                FailureKind::gap_written,
                fmt::format("the kernel wrote {}[{}], which the reference leaves unwritten",
                            problem_.name(argument), index));
        }
    }

    /// Widens the tolerance until the kernel passes, or until it is plain that it will not.
    std::vector<Bounds> bounds_for(Answer& answer, Argument argument,
                                   const std::vector<double>& got, bool any_ties) const {
        MeasuredTolerance& tolerance = answer.tolerance;
        const DataType type = problem_.tensors[argument].type;
        const Format format = format_of(type);
        const std::vector<double>& expected = tolerance.expected(argument);
        const Approximation theirs{acceptance_.ulp.value_or(0), acceptance_.absolute.value_or(0),
                                   acceptance_.relative.value_or(0)};
        const Approximation replaced =
            acceptance_.has_distance() ? tolerance.approximation(argument) : Approximation();
        while (true) {
            std::vector<Bounds> bounds = tolerance.bounds(argument, got, any_ties);
            if (is_integer(type)) return bounds;
            bool passes = !got.empty() || expected.empty();
            for (std::size_t index = 0; index < got.size(); ++index) {
                const double error = std::abs(got[index] - expected[index]);
                const double distance = theirs.at(format, expected[index]);
                const double taken =
                    std::isfinite(error)
                        ? std::max(replaced.at(format, expected[index]) - distance, 0.0)
                        : 0;
                const Bounds left{bounds[index].low + taken, bounds[index].high - taken};
                if (answer.unwritten.at(argument)[index] ||
                    (std::isfinite(error) && error <= distance) || left.admit(got[index]))
                    continue;
                passes = false;
                // No tolerance mends a NaN, but the contract may waive it.
                if (std::isfinite(error) &&
                    tolerance.is_hopeless(argument, error - format.ulp(expected[index])))
                    return bounds;
            }
            if (passes || !tolerance.widen()) return bounds;
        }
    }

    void hand_over(const Answer& answer, Argument argument, const std::vector<Bounds>& bounds,
                   const Consumer& consume, const Terms& terms) {
        const Tensor& tensor = problem_.tensors[argument];
        const std::vector<double>& expected = answer.tolerance.expected(argument);
        const std::vector<bool>& unwritten = answer.unwritten.at(argument);
        const Elements wanted(tensor, answer.result.outputs.at(argument).data());
        const Elements got(tensor, terms.outputs == nullptr
                                       ? answer.result.outputs.at(argument).data()
                                       : (*terms.outputs)[argument]);
        piece_.argument = argument;
        piece_.approximation = answer.tolerance.approximation(argument);
        for_each_box(whole(tensor), [&](const Box& box) {
            piece_.box = box;
            for (std::int64_t place = 0, index = box.origin[0]; place < box.extent[0];
                 ++place, ++index) {
                double exact = expected[index];
                Bounds range = bounds[index];
                if (unwritten[index]) {
                    load(tensor.type, got[index].data(), {&exact, 1});
                    range = {exact, exact};
                } else if (is_integer(tensor.type) && std::abs(exact) >= 0x1p53 &&
                           got[index] != wanted[index]) {
                    // A double may not tell these two apart, so the bounds move off the wrong one.
                    double value = 0;
                    load(tensor.type, got[index].data(), {&value, 1});
                    if (value == exact) range.low = range.high = exact = std::nextafter(exact, 0);
                }
                piece_.exact[place] = exact;
                piece_.low[place] = range.low;
                piece_.high[place] = range.high;
            }
            consume(piece_);
        });
    }

    Case case_;
    const Problem& problem_ = case_.problem;
    const Acceptance& acceptance_ = case_.contract.acceptance;
    RunReference run_;
    std::map<Argument, double> terms_;
    MeasuredTolerance::CountTerms count_terms_ = [this](Argument output) {
        if (terms_.empty()) terms_ = count_terms(case_, run_);
        return terms_.at(output);
    };
    /// By a hash of the inputs.
    std::map<std::size_t, Answer> answers_;
    // Each of these is shown once for a case.
    bool is_repeatable_ = false;
    bool has_written_ = false;
    bool has_numbers_ = false;
    Piece piece_{};
};

}  // namespace

Oracle user_oracle(const Case& test_case, RunReference run) {
    return [oracle = std::make_shared<UserOracle>(test_case, std::move(run))](
               const Problem& /*problem*/, const Buffers& inputs, const Consumer& consume,
               const Terms& terms) { oracle->evaluate(inputs, consume, terms); };
}

}  // namespace benchrvv
