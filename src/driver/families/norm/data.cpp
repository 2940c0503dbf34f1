// The data of the norms.
#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "driver/data/elementwise.hpp"
#include "driver/data/turns.hpp"
#include "driver/families/norm/population.hpp"
#include "driver/families/norm/rules.hpp"
#include "reference/format.hpp"
#include "reference/groups.hpp"
#include "reference/storage.hpp"
#include "reference/sums.hpp"

namespace benchrvv {
namespace {

using namespace reference;
using enum Argument;
using Numbers = PerElement<double>;
using Index = std::int64_t;

/// The sets of hunting data are those of the usual kinds, this one, and then those of whole
/// numbers.
int set_of_stretches(const Problem& problem, const Norm& norm) {
    return Turns::sets_for(hunted_population_kinds(problem, norm),
                           norm.populations(problem.tensors[src]));
}

/// In a short sum, a lost term shows on any data.
bool has_long_sums(const Problem& problem, const Norm& norm) {
    const Tensor& data = problem.tensors[src];
    const auto is_long = [&](Index sums) {
        return SumBound::is_long(static_cast<double>(data.elements()) /
                                 static_cast<double>(std::max<Index>(sums, 1)));
    };
    const bool learns = problem.has(diff_scale) || problem.has(diff_shift);
    return (!norm.operation.given_statistics && is_long(norm.populations(data))) ||
           (learns && is_long(data.sizes[norm.channel_dimension]));
}

/// 1, 2, -1 or -2.
double whole_number_near(double noise) {
    return std::copysign(std::abs(noise) > 0.75 ? 2 : 1, noise);
}

/// Deals out one population's distances from its mean: whole numbers that are never 0, and whose
/// sum is 0.
struct Balance {
    Index left = 0;
    double sum = 0;

    double next(double noise) {
        --left;
        const double distance = left == 0   ? -sum
                                : sum == 0  ? whole_number_near(noise)
                                : left == 1 ? -2 * sum
                                            : -sum;
        sum += distance;
        return distance;
    }
};

class NormFiller {
public:
    NormFiller(const Problem& problem, const Norm& norm, const Draw& draw, const Buffers& inputs)
        : problem_(problem),
          norm_(norm),
          type_(problem.tensors[src].type),
          hunting_(draw.kind == DataKind::hunting),
          has_stretches_(hunting_ && draw.variant == set_of_stretches(problem, norm)),
          is_whole_(hunting_ && draw.variant > set_of_stretches(problem, norm)),
          random_(draw.random),
          maker_(problem, norm, hunting_, random_),
          turns_(hunted_population_kinds(problem, norm), norm.populations(problem.tensors[src]),
                 draw.variant),
          inputs_(inputs),
          source_(problem.tensors[src]),
          noise_(std::min<Index>(problem.elements(), 2 * box_capacity) * 2) {
        for (double& noise : noise_) {
            noise = random_.real(-1.25, 1.25);
            noise += random_.real(-1.25, 1.25);
            // Tame data has few bits, so that its sums are nearly exact, as benchdnn's are.
            if (draw.kind == DataKind::tame) noise = std::floor(noise * 8 + 0.5) / 8;
        }
    }

    void fill() {
        const Tensor& data = problem_.tensors[src];
        norm_.for_each_group(data, [this](const reference::Group& group) { fill(group); });
        if (!norm_.owns_factors()) fill_shared_factors();
    }

private:
    void fill(const reference::Group& group) {
        group_ = group;
        populations_.clear();
        for (Index index = 0, count = group.results.size(); index < count; ++index) {
            const Population& population = populations_.emplace_back(maker_.draw(next_kind()));
            centre_[index] = population.centre;
            spread_[index] = population.spread;
            gradient_[index] = population.gradient;
            lean_[index] = random_.real(-0.5, 0.5);
            balances_[index] = {.left = group.elements.size() / count};
        }
        fill_column(mean, group.results, &Population::mean);
        fill_column(var, group.results, &Population::variance);
        if (norm_.owns_factors()) fill_factors(group.results);
        fill_elements();
        add_outliers();
    }

    PopulationKind next_kind() {
        if (!hunting_) return PopulationKind::ordinary;
        if (has_stretches_) return PopulationKind::upright;
        if (!is_whole_) return static_cast<PopulationKind>(turns_.next_kind());
        return turns_.next_is_even() ? PopulationKind::whole_and_near
                                     : PopulationKind::whole_and_far;
    }

    template <class Parameter>
    void fill_column(Argument argument, const Box& box, Parameter parameter) {
        if (!problem_.reads(argument)) return;
        std::ranges::transform(populations_, values_.begin(), parameter);
        Locator locator(problem_.tensors[argument]);
        store(locator, box, inputs_[argument], values_);
    }

    void fill_factors(const Box& channels) {
        fill_column(scale, channels, [](const Population& each) { return each.factors.scale; });
        fill_column(shift, channels, [](const Population& each) { return each.factors.shift; });
    }

    void fill_shared_factors() {
        const auto kind = has_stretches_ ? PopulationKind::upright
                          : is_whole_    ? PopulationKind::whole_and_near
                                         : PopulationKind::ordinary;
        for_each_box(norm_.channels_of(whole(problem_.tensors[src])), [&](const Box& channels) {
            populations_.resize(channels.size());
            for (Population& each : populations_) each.factors = maker_.draw_factors(kind);
            fill_factors(channels);
        });
    }

    const double* some_noise(Index count) {
        return noise_.data() + random_.below(noise_.size() - count + 1);
    }

    /// Counts stretches off in rounds of `period`, and applies `change` to the values of the
    /// present box that lie in stretch `which` of a round.
    template <class Values, class Change>
    void in_stretches(int which, int period, Index count, Values& values, Change change) const {
        const Index length = stretch_bytes / size_of(type_);
        for (Index start = 0, end = 0; has_stretches_ && start < count; start = end) {
            const Index stretch = (filled_ + start) / length;
            end = std::min(count, (stretch + 1) * length - filled_);
            if (stretch % period != which) continue;
            std::transform(&values[start], values.data() + end, &values[start], change);
        }
    }

    /// A few non-finite values, where each spoils only its own result.
    void add_specials(Index count) {
        const bool independent = norm_.operation.given_statistics && !problem_.is_backward();
        if (!hunting_ || has_stretches_ || !independent || is_integer(type_) || count < 16) return;
        if (boxes_++ % 16 != 0) return;
        for (const double special : {not_a_number, infinity, -infinity}) {
            values_[random_.below(count)] = special;
        }
    }

    void fill_elements() {
        Locator addend(problem_.tensors[src1]);
        Locator gradient(problem_.tensors[diff_dst]);
        Locator gate(problem_.tensors[workspace]);
        const auto zero = [](auto) { return 0; };
        for_each_box(group_.elements, [&](const Box& box) {
            const Index count = box.size();
            const Runs runs(group_, box);
            // The stretches of src are above the mean, below it, zero, and ordinary.
            std::copy_n(some_noise(count), count, deviations_.begin());
            in_stretches(0, 4, count, deviations_,
                         [](double noise) { return 1 + std::abs(noise); });
            in_stretches(1, 4, count, deviations_,
                         [](double noise) { return -1 - std::abs(noise); });
            if (is_whole_) {
                runs.accumulate(balances_, [this](Balance& balance, Index at) {
                    deviations_[at] = balance.next(deviations_[at]);
                });
            }
            const auto datum = [this](Index at, double centre, double spread) {
                values_[at] = centre + spread * deviations_[at];
            };
            runs.for_each(datum, centre_, spread_);
            in_stretches(2, 4, count, values_, zero);
            add_specials(count);
            store(source_, box, inputs_[src], values_);

            const double* const other = some_noise(count);
            if (problem_.reads(src1)) {
                // With stretches, src1 is kept too small to change the sign of a result.
                const double size = maker_.result_size() / (has_stretches_ ? 16 : 1);
                for (Index at = 0; at < count; ++at) values_[at] = size * other[at];
                store(addend, box, inputs_[src1], values_);
            }
            if (problem_.reads(diff_dst)) {
                // diff_dst has a mean, and follows src in part, so neither of its sums is near 0.
                const auto slope = [this, other](Index at, double lean, double size) {
                    values_[at] = size * (other[at] + lean * (1 + deviations_[at]));
                };
                runs.for_each(slope, lean_, gradient_);
                if (is_whole_)
                    std::transform(other, other + count, values_.begin(), whole_number_near);
                in_stretches(3, 5, count, values_, zero);
                store(gradient, box, inputs_[diff_dst], values_);
            }
            if (problem_.reads(workspace)) {
                const double* const toss = some_noise(count);
                for_each_index(count,
                               [this, toss](Index at) { bits_[at] = toss[at] > -0.25 ? 1 : 0; });
                in_stretches(0, 3, count, bits_, [](std::uint32_t) { return 1; });
                in_stretches(1, 3, count, bits_, zero);
                store(gate, box, inputs_[workspace], bits_);
            }
            filled_ += count;
        });
    }

    void add_outliers() {
        for (Index index = 0; index < std::ssize(populations_); ++index) {
            if (const auto& outlier = populations_[index].outlier) plant(index, *outlier);
        }
    }

    /// Overwrites the last element of one population of the group.
    void plant(Index population, double value) {
        if (group_.elements.size() == 0) return;
        const Shape place = group_.results.coordinates(population);
        Box element = group_.elements;
        for (int dimension = 0; dimension < element.rank; ++dimension) {
            Index& origin = element.origin[dimension];
            origin =
                norm_.axes[dimension] ? origin + element.extent[dimension] - 1 : place[dimension];
        }
        element.extent.fill(1);
        values_[0] = value;
        store(source_, element, inputs_[src], values_);
    }

    const Problem& problem_;
    const Norm& norm_;
    DataType type_;
    bool hunting_;
    bool has_stretches_;
    bool is_whole_;
    Random random_;
    PopulationMaker maker_;
    Turns turns_;
    const Buffers& inputs_;
    Locator source_;
    std::vector<double> noise_;
    Index boxes_ = 0;
    /// The elements before the present box.
    Index filled_ = 0;
    reference::Group group_;
    std::vector<Population> populations_;
    Numbers centre_, spread_, gradient_, lean_, deviations_, values_;
    PerElement<Balance> balances_;
    PerElement<std::uint32_t> bits_;
};

}  // namespace

int NormRules::hunting_variants(const Problem& problem) const {
    const Norm norm = norm_of(problem);
    const int of_whole_numbers = has_long_sums(problem, norm)
                                     ? Turns::sets_for(2, norm.populations(problem.tensors[src]))
                                     : 0;
    return set_of_stretches(problem, norm) + 1 + of_whole_numbers;
}

void NormRules::fill(const Problem& problem, const Draw& draw, const Buffers& inputs) const {
    const Norm norm = norm_of(problem);
    std::make_unique<NormFiller>(problem, norm, draw, inputs)->fill();
    fill_post_op_inputs(problem, draw, inputs);
}

}  // namespace benchrvv
