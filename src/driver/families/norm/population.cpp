#include "driver/families/norm/population.hpp"

#include <algorithm>
#include <cmath>

#include "reference/format.hpp"
#include "reference/sums.hpp"

namespace benchrvv {
namespace {

using enum PopulationKind;

bool is_whole(PopulationKind kind) {
    return kind == whole_and_near || kind == whole_and_far;
}

double size_of_results(const Problem& problem) {
    if (!is_integer(problem.tensors[problem.main_output()].type)) return 1;
    const double step = double{problem.quantization(Argument::dst).scale} /
                        problem.quantization(Argument::src).scale;
    // Within these bounds, a scale in f16 is still a normal number.
    return std::clamp(24 * step, 0x1p-10, 0x1p14);
}

}  // namespace

int hunted_population_kinds(const Problem& problem, const reference::Norm& norm) {
    // Elsewhere a NaN would say nothing, or spoil the sums that all populations go into.
    const bool nan_spreads = !problem.is_backward() && !norm.operation.given_statistics &&
                             !is_integer(problem.tensors[Argument::src].type) &&
                             !is_integer(problem.tensors[Argument::dst].type);
    return static_cast<int>(with_nan) + (nan_spreads ? 1 : 0);
}

PopulationMaker::PopulationMaker(const Problem& problem, const reference::Norm& norm,
                                 bool saturates, Random& random)
    : problem_(problem),
      norm_(norm),
      type_(problem.tensors[Argument::src].type),
      result_size_(size_of_results(problem)),
      saturates_(saturates),
      random_(random) {}

Population PopulationMaker::float_values(PopulationKind kind) {
    const double spread = random_.real(0.5, 2);
    const double centre = random_.real(-2, 2);
    switch (kind) {
        case far_from_zero: {
            // As far as the type can go and still resolve the spread.
            const double ratio = std::min(1e4, 1 / reference::format_of(type_).epsilon);
            return {std::copysign(ratio * spread, centre), spread};
        }
        case constant:
            return {centre * 3, 0};
        case narrow:
            return {centre / 64, spread / 64};
        case wide:
            return {centre * 500, spread * 500};
        case upright:
            return {centre / 16, spread};
        default:
            return {centre, spread};
    }
}

Population PopulationMaker::integer_values(PopulationKind kind) {
    const double centre =
        (type_ == DataType::u8 ? 128 : 0) + random_.integer(-30, 30) * (kind == upright ? 0 : 1);
    return {centre, kind == constant ? 0 : random_.real(20, saturates_ ? 70 : 38)};
}

Population PopulationMaker::whole_values(PopulationKind kind) {
    const reference::Format format = reference::format_of(type_);
    const Tensor& source = problem_.tensors[Argument::src];
    const double length =
        static_cast<double>(source.elements()) / static_cast<double>(norm_.populations(source));
    // The type must hold each value, and f32 their sum. RMS norm adds up their squares.
    const double furthest = std::min(
        {1e4, is_integer(type_) ? 100 : 1 / format.epsilon, reference::whole_in_f32 / length - 2});
    const bool is_far = kind == whole_and_far && !norm_.operation.root_mean_square;
    double centre = is_far ? std::max(std::floor(furthest * random_.real(0.75, 1)), 0.0) : 0;
    centre = type_ == DataType::u8 ? centre + 4 : random_.either_sign(centre);
    // With these statistics, the terms of the backward pass are whole numbers too.
    return {.centre = centre,
            .mean = centre,
            .variance = std::max(1 - double{norm_.operation.epsilon}, 0.0),
            .factors = draw_factors(kind)};
}

/// Changes a population so that its variance is about eps, and its results still fit their type.
void PopulationMaker::match_epsilon(Population& population) {
    const double epsilon = norm_.operation.epsilon;
    // Beyond these bounds, the type could not hold the values, or f32 the third power of their
    // size.
    const double largest = std::min(reference::format_of(type_).highest / 8, 0x1p20);
    double deviation = std::clamp(std::sqrt(epsilon), 0x1p-20, largest);
    const bool is_scaled = problem_.has(Argument::scale);
    const bool integers = is_integer(type_);
    // An integer gradient of 1 is divided by the deviation, and only a scale could undo that.
    if (integers && problem_.is_backward() && !(is_scaled && norm_.owns_factors())) {
        deviation = std::max(deviation, 0x1p-6);
    }

    population.centre = type_ == DataType::u8 ? std::round(3 * deviation) : 0;
    population.spread = deviation;
    population.variance = deviation * deviation * random_.real(0.75, 1.5);
    auto& [scale, shift] = population.factors;
    // Below the values, so that most results are positive and pass a ReLU.
    shift = std::abs(shift);
    double distance = deviation * random_.real(0.75, 1.25);
    if (!integers) {
        population.gradient = std::min(1.0, 1000 * deviation);
    } else if (problem_.is_backward()) {
        population.gradient = std::clamp(8 * deviation, 1.0, 40.0);
        scale = std::abs(scale) * deviation / population.gradient;
    } else if (norm_.operation.given_statistics) {
        scale = random_.real(50, 70);
        if (!is_scaled) distance *= scale;
    } else if (deviation < 0.25) {
        const Tensor& source = problem_.tensors[Argument::src];
        const double share =
            static_cast<double>(norm_.populations(source)) / static_cast<double>(source.elements());
        // The least variance that integers can have.
        population.spread = 0;
        population.outlier = population.centre + 1;
        scale = random_.real(50, 70) * std::sqrt(share + epsilon);
    }
    population.mean = population.centre - distance;
}

Factors PopulationMaker::draw_factors(PopulationKind kind) {
    if (is_whole(kind) && problem_.is_backward())
        return {random_.either_sign(random_.integer(1, 2)), 0};
    const bool is_upright = kind == upright;
    const double size = random_.real(is_upright ? 1 : 0.25, 3);
    return {result_size_ * (is_upright ? size : random_.either_sign(size)),
            result_size_ * random_.real(-2, 2) / (is_upright ? 16 : 1)};
}

Population PopulationMaker::draw(PopulationKind kind) {
    if (is_whole(kind)) return whole_values(kind);
    // Without eps, these two would only divide by zero.
    const bool has_epsilon = norm_.operation.epsilon > 0;
    if (!has_epsilon && (kind == constant || kind == like_epsilon)) kind = ordinary;

    Population population = is_integer(type_) ? integer_values(kind) : float_values(kind);
    const double centre = population.centre;
    const double spread = population.spread;
    const double deviation =
        (norm_.operation.root_mean_square ? std::hypot(centre, spread) : spread) /
        (problem_.has(Argument::scale) ? 1 : result_size_);
    population.mean = centre + (spread + 0.125) * random_.real(-0.25, 0.25);
    population.variance = deviation * deviation * random_.real(0.75, 1.5);
    population.factors = draw_factors(kind);
    if (kind == with_nan) population.outlier = reference::not_a_number;
    if (kind == like_epsilon) match_epsilon(population);
    return population;
}

}  // namespace benchrvv
