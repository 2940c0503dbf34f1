#include "driver/check/tolerance.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace benchrvv {
namespace {

using reference::Format;
using reference::format_of;

/// One run may miss a sensitivity by chance, as when its changes cancel. The largest of this many
/// is less than half the true one once in 10^10 times.
constexpr int most_runs = 26;
/// The other rounding modes are slow under QEMU and seldom matter, so they wait this long.
constexpr int runs_before_rounding = 6;
constexpr int runs_to_find_ties = 16;

/// The coarsest arithmetic that an honest kernel may use for this output. That is f32, unless all
/// floats are f64, or the output and all arrays of floats are f16.
Format arithmetic_for(const Problem& problem, Argument output) {
    const DataType type = problem.tensors[output].type;
    bool has_own_type = type == DataType::f64;
    for (const Argument argument : problem.arguments()) {
        const DataType input = problem.tensors[argument].type;
        if (!problem.reads(argument) || is_integer(input) || problem.declared(argument).is_scalar)
            continue;
        if (input != type) return reference::single;
        has_own_type = true;
    }
    return has_own_type && type != DataType::bf16 ? format_of(type) : reference::single;
}

double finite_distance(double one, double other) {
    const double distance = std::abs(one - other);
    return std::isfinite(distance) ? distance : 0;
}

}  // namespace

MeasuredTolerance::MeasuredTolerance(const Problem& problem, const RunReference& run,
                                     const CountTerms& count_terms, BufferCopies inputs,
                                     const ReferenceResult& result)
    : problem_(&problem),
      run_(&run),
      count_terms_(&count_terms),
      inputs_(std::move(inputs)),
      traits_(traits_of(problem, inputs_)),
      is_exact_(result.is_exact) {
    for (auto& [argument, values] : output_values(problem, result)) {
        const std::vector<double> zeros(values.size());
        outputs_[argument] = {std::move(values), arithmetic_for(problem, argument), zeros, zeros};
    }
}

void MeasuredTolerance::note_sensitivity(const BufferCopies& inputs, double share) {
    for (const auto& [argument, values] : output_values(*problem_, (*run_)(inputs, {}))) {
        Output& output = outputs_.at(argument);
        for (std::size_t index = 0; index < values.size(); ++index) {
            output.sensitivity[index] =
                std::max(output.sensitivity[index],
                         finite_distance(values[index], output.expected[index]) / share);
        }
    }
}

/// This shows errors that the inputs do not explain, as where the reference's own constants cancel.
/// A large change is no error: the reference rounds to whole numbers on purpose.
void MeasuredTolerance::note_noise(protocol::Rounding rounding) {
    for (const auto& [argument, values] :
         output_values(*problem_, (*run_)(inputs_, {.rounding = rounding}))) {
        Output& output = outputs_.at(argument);
        const double epsilon = std::min(output.arithmetic.epsilon, reference::single.epsilon);
        for (std::size_t index = 0; index < values.size(); ++index) {
            const double distance = finite_distance(values[index], output.expected[index]);
            const double limit = 256 * epsilon * std::max(1.0, std::abs(values[index]));
            if (distance <= limit) output.noise[index] = std::max(output.noise[index], distance);
        }
    }
}

bool MeasuredTolerance::widen() {
    if (runs_ == most_runs) return false;
    if (runs_ == 0) {
        for (auto& [argument, output] : outputs_) output.terms = (*count_terms_)(argument);
    }
    if (runs_ == runs_before_rounding || runs_ == runs_before_rounding + 1) {
        note_noise(runs_ == runs_before_rounding ? protocol::Rounding::up
                                                 : protocol::Rounding::down);
    } else if (traits_.has_integer_arrays && (!traits_.has_floats || runs_ % 2 == 1)) {
        note_sensitivity(with_integers_shuffled(*problem_, inputs_, random_), 1);
    } else {
        note_sensitivity(nudged(*problem_, inputs_, nudge_share, random_), nudge_share);
    }
    ++runs_;
    for (auto& [argument, output] : outputs_) {
        for (std::size_t index = 0; index < output.expected.size(); ++index)
            output.widest = std::max(output.widest, allowance(output, index));
    }
    return true;
}

void MeasuredTolerance::find_ties() {
    if (std::exchange(knows_ties_, true)) return;
    for (auto& [argument, output] : outputs_) {
        for (const double value : output.expected) output.ties.push_back({value, value});
    }
    Random random(1);
    for (int run = 0; traits_.has_floats && run < runs_to_find_ties; ++run) {
        for (const auto& [argument, values] :
             output_values(*problem_, (*run_)(nudged(*problem_, inputs_, 0, random), {}))) {
            for (std::size_t index = 0; index < values.size(); ++index) {
                Bounds& tie = outputs_.at(argument).ties[index];
                tie = {std::min(tie.low, values[index]), std::max(tie.high, values[index])};
            }
        }
    }
}

/// What cancellation and the order of a sum may add to the few ulp that any result gets.
double MeasuredTolerance::allowance(const Output& output, std::size_t index) const {
    const double epsilon = output.arithmetic.epsilon;
    const double size = std::min(std::abs(output.expected[index]), output.arithmetic.highest);
    // Where the reference rounded nothing, no order of its sums does, while they fit the
    // arithmetic.
    const bool has_exact_sums =
        is_exact_ && size + 16 * std::sqrt(output.terms) <= 2 * traits_.grain / epsilon;
    const double further_terms = has_exact_sums ? 0 : output.terms - 1;
    const double walk = std::sqrt(further_terms + 1);
    // Errors that all have one sign grow with the terms, and not only with their root.
    const double drift = traits_.is_scattered ? 0 : further_terms / 2;
    const double of_terms = (1 + 1.5 * walk + drift) * output.sensitivity[index];
    const double of_result = (walk - 1 + std::max(drift, further_terms / 16)) * size;
    // The few ulp already cover a result that is no more sensitive than its input.
    const double covered = 3.5 * size;
    const double noise = std::max(2 * output.noise[index] - epsilon * covered, 0.0);
    const double total = epsilon * std::max(of_terms + of_result - covered, 0.0) + noise;
    return std::isnan(total) ? 0 : total;
}

reference::Approximation MeasuredTolerance::approximation(Argument output) const {
    const DataType type = problem_->tensors[output].type;
    const double epsilon = outputs_.at(output).arithmetic.epsilon;
    if (is_integer(type) || format_of(type).epsilon > epsilon) return {};
    if (format_of(type).epsilon < epsilon) return {.relative = 4 * epsilon};
    return {.ulp = type == DataType::f16 ? 2.0 : 4.0};
}

std::vector<Bounds> MeasuredTolerance::bounds(Argument argument, const std::vector<double>& got,
                                              bool any_ties) const {
    const Output& output = outputs_.at(argument);
    const DataType type = problem_->tensors[argument].type;
    const Format format = format_of(type);
    const reference::Approximation few_ulp = approximation(argument);
    const bool is_narrow = format.epsilon > output.arithmetic.epsilon;
    const bool is_opaque = problem_->declared(argument).is_opaque;
    std::vector<Bounds> bounds;
    bounds.reserve(output.expected.size());
    // An error in the arithmetic moves a narrower result by a whole step, but only now and then.
    double likely_steps = 3;
    std::set<double> stepped;
    for (std::size_t index = 0; index < output.expected.size(); ++index) {
        const double expected = output.expected[index];
        Bounds& next = bounds.emplace_back(Bounds{expected, expected});
        if (!is_integer(type) && std::isfinite(expected)) {
            const double distance = few_ulp.at(format, expected) + allowance(output, index);
            next = {expected - distance, expected + distance};
            if (is_narrow)
                likely_steps += std::min(
                    (distance + 4 * output.arithmetic.ulp(expected)) / format.ulp(expected), 1.0);
            if (is_narrow && !got.empty() && !next.admit(got[index])) stepped.insert(expected);
            next = {format.overflow(next.low), format.overflow(next.high)};
        } else if (!is_integer(type) && std::isinf(expected) && output.terms > 2) {
            // A sum that overflows in one order may stay just below in another.
            const double least = std::copysign(format.highest - allowance(output, index), expected);
            next = expected > 0 ? Bounds{least, expected} : Bounds{expected, least};
        }
        if (!any_ties || !(is_narrow || is_integer(type))) continue;
        const Bounds& tie = output.ties[index];
        // The bytes of a struct may have a sign, and then nothing lies between 0 and 255.
        if (is_opaque && !got.empty() && got[index] != tie.low && got[index] != tie.high) continue;
        next = {std::min(next.low, tie.low), std::max(next.high, tie.high)};
    }
    if (!is_narrow || static_cast<double>(stepped.size()) > likely_steps) return bounds;
    for (std::size_t index = 0; index < bounds.size(); ++index) {
        const double step = format.ulp(output.expected[index]);
        if (std::isfinite(output.expected[index]))
            bounds[index] = {format.overflow(bounds[index].low - step),
                             format.overflow(bounds[index].high + step)};
    }
    return bounds;
}

bool MeasuredTolerance::is_hopeless(Argument argument, double error) const {
    const Output& output = outputs_.at(argument);
    if (is_integer(problem_->tensors[argument].type)) return true;
    return runs_ >= runs_before_rounding &&
           !(error <= 1000 * std::max(output.widest, output.arithmetic.epsilon));
}

}  // namespace benchrvv
