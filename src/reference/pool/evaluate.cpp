#include <functional>
#include <memory>
#include <vector>

#include "reference/pointwise.hpp"
#include "reference/pool/chunk.hpp"
#include "reference/storage.hpp"
#include "reference/sums.hpp"

namespace benchrvv::reference {
namespace {

using Index = std::int64_t;
using Numbers = std::vector<double>;

/// The largest element of a window, and the first and the last tap that hold it. All NaNs count as
/// equal, and as larger than any number.
struct Winner {
    double value = -infinity;
    std::int32_t first = -1;
    std::int32_t last = -1;
};

bool are_equal(double value, double other) {
    return value == other || (std::isnan(value) && std::isnan(other));
}

Winner contest(Winner best, Winner other, Index tap) {
    if (other.first < 0) return best;
    other.first += static_cast<std::int32_t>(tap);
    other.last += static_cast<std::int32_t>(tap);
    if (best.first >= 0 && are_equal(other.value, best.value)) {
        return {best.value, std::min(best.first, other.first), std::max(best.last, other.last)};
    }
    return best.first < 0 || other.value > best.value || std::isnan(other.value) ? other : best;
}

class Evaluation {
public:
    Evaluation(const Problem& problem, const Pooling& pool, const Request& request)
        : problem_(problem),
          pool_(pool),
          request_(request),
          input_(problem.tensors[problem.main_input()]),
          output_(problem.tensors[problem.main_output()]),
          pointwise_(problem,
                     {.compute = [this](Inputs& inputs) { return values_in(inputs.blank()); },
                      .find_extremes = std::bind_front(&Evaluation::find_extremes, this)},
                     request),
          window_bound_(static_cast<double>(pool.taps()), request.contract) {
        marks_.argument = Argument::workspace;
        marks_.or_nan.fill(false);
        marks_.find_extremes = std::bind_front(&Evaluation::find_extremes, this);
    }

    void evaluate(const Chunk& chunk) {
        chunk_ = &chunk;
        extremes_.clear();
        read(problem_.main_input(), exact_);
        if (pool_.algorithm != PoolAlgorithm::max) {
            average();
        } else if (problem_.is_backward()) {
            route_gradients();
        } else {
            find_maxima();
        }
        emitted_ = 0;
        for_each_box(chunk.results, [this](const Box& box) {
            pointwise_.emit(box);
            if (problem_.writes(Argument::workspace)) emit_workspace(box);
            emitted_ += box.size();
        });
    }

private:
    /// Reads the chunk's sources.
    void read(Argument argument, Numbers& into) {
        Locator locator(problem_.tensors[argument]);
        into.clear();
        for_each_box(chunk_->sources, [&](const Box& box) {
            load(locator, box, request_.inputs[argument], loaded_);
            into.insert(into.end(), loaded_.begin(), loaded_.begin() + box.size());
        });
    }

    void add_up(Numbers& cells) {
        chunk_->fold(cells, spare_, 0.0, [](double sum, double term, Index) { return sum + term; });
    }

    void find_maxima() {
        count_taps(problem_, chunk_->results, counts_);
        if (!problem_.has(Argument::workspace)) {
            return chunk_->fold(exact_, spare_, -infinity, [](double best, double other, Index) {
                return blend(other > best || std::isnan(other), other, best);
            });
        }
        winners_.resize(exact_.size());
        std::ranges::transform(exact_, winners_.begin(),
                               [](double value) { return Winner{value, 0, 0}; });
        chunk_->fold(winners_, spare_winners_, Winner{}, [](Winner best, Winner other, Index tap) {
            return contest(best, other, tap);
        });
        exact_.resize(winners_.size());
        std::ranges::transform(winners_, exact_.begin(), &Winner::value);
    }

    void divide(Numbers& cells) const {
        const bool counts_padding = pool_.algorithm == PoolAlgorithm::avg_p;
        for_each_index(std::ssize(cells), [=, to = cells.data(), counts = counts_.data(),
                                           taps = static_cast<double>(pool_.taps())](Index at) {
            to[at] /= counts_padding ? taps : std::max(counts[at], 1.0);
        });
    }

    [[nodiscard]] bool has_exact_sums() const {
        return is_integer(input_.type) && !problem_.is_backward() &&
               request_.contract != Contract::lenient;
    }

    void average() {
        const bool backward = problem_.is_backward();
        count_taps(problem_, backward ? chunk_->sources : chunk_->results, counts_);
        if (backward) divide(exact_);
        if (!has_exact_sums()) {
            sizes_.resize(exact_.size());
            for_each_index(std::ssize(exact_),
                           [from = exact_.data(), to = sizes_.data()](Index at) {
                               to[at] = std::abs(from[at]) < infinity ? std::abs(from[at]) : 0;
                           });
            add_up(sizes_);
            if (!backward && window_bound_.favours_whole_numbers) {
                fractions_.resize(exact_.size());
                std::ranges::transform(exact_, fractions_.begin(), fraction_of);
                add_up(fractions_);
            }
        }
        add_up(exact_);
        if (!backward) divide(exact_);
    }

    /// Adds each gradient to the element that its workspace names. `counts_` counts those terms.
    void route_gradients() {
        const Box& results = chunk_->results;
        const Box& sources = chunk_->sources;
        gradients_.swap(exact_);
        read(Argument::workspace, spare_);
        for (Numbers* cells : {&exact_, &sizes_, &counts_}) cells->assign(results.size(), 0);
        Coordinates at = sources.origin;
        for (std::size_t source = 0; source < gradients_.size(); ++source) {
            if (const Index target =
                    chunk_->target_of(pool_, at, static_cast<Index>(spare_[source]));
                target >= 0) {
                const double gradient = gradients_[source];
                exact_[target] += gradient;
                sizes_[target] += std::isfinite(gradient) ? std::abs(gradient) : 0;
                ++counts_[target];
            }
            for (int place = sources.rank - 1; place >= 0; --place) {
                const int dimension = sources.order[place];
                if (++at[dimension] < sources.origin[dimension] + sources.extent[dimension]) break;
                at[dimension] = sources.origin[dimension];
            }
        }
    }

    [[nodiscard]] double roundings_in_sum(double terms) const {
        return SumBound(terms, request_.contract).usual / rounding;
    }

    /// Those of the sum in one result of an average.
    [[nodiscard]] double roundings_in_average(Index at) const {
        if (!problem_.is_backward()) {
            const double fractions = fractions_.empty() ? infinity : fractions_[at];
            return window_bound_.of(fractions, sizes_[at]) / rounding;
        }
        // A gradient comes of the windows that overlap, and there may be few of them.
        const Index windows = input_.elements() / (input_.sizes[0] * input_.sizes[1]);
        const auto terms = static_cast<double>(std::min(pool_.taps(), windows));
        return std::max(window_bound_.tight / rounding, roundings_in_sum(terms));
    }

    [[nodiscard]] static Value around(double exact, double error) {
        if (!std::isfinite(exact)) return exactly(exact);
        return maybe_rounded({exact, exact - error, exact + error, false});
    }

    /// A sum whose terms' sizes add up to `size`, divided by `divisor`.
    [[nodiscard]] static Value sum(double exact, double size, double roundings, double divisor) {
        if (size * (1 + roundings * rounding) > single.highest && !std::isnan(exact)) {
            return unspecified;
        }
        return around(exact, roundings * (size / divisor * rounding + 4 * single.smallest));
    }

    /// Whether integers go from src to dst with no step between that may be in f32.
    [[nodiscard]] bool stays_whole() const {
        return has_exact_sums() && is_integer(output_.type) && problem_.post_op_count == 0;
    }

    void write_maxima(Values values) const {
        const bool rounds = input_.type == DataType::s32 && !stays_whole();
        // For a window that is all padding, whatever a maximum may start at.
        Value nothing = exactly(format_of(input_.type).lowest);
        nothing.admit(format_of(output_.type).lowest);
        if (!is_integer(input_.type)) nothing.admit(-infinity);
        for (Index at = emitted_; Value& value : values) {
            value = counts_[at] == 0 ? nothing : exactly(exact_[at]);
            if (rounds) value = maybe_rounded(value);
            ++at;
        }
    }

    void write_routed(Values values) const {
        const double conversions = input_.type == DataType::s32 ? 1 : 0;
        for (Index at = emitted_; Value& value : values) {
            const double terms = counts_[at];
            const double roundings = std::min(terms - 1, roundings_in_sum(terms)) + conversions;
            value = roundings > 0 ? sum(exact_[at], sizes_[at], roundings, 1) : exactly(exact_[at]);
            ++at;
        }
    }

    void write_averages(Values values) const {
        const auto taps = static_cast<double>(pool_.taps());
        const bool backward = problem_.is_backward();
        const bool counts_inside = !backward && pool_.algorithm == PoolAlgorithm::avg_np;
        const bool is_exact = has_exact_sums();
        const double quotient_error = stays_whole() ? 0 : 4 * rounding;
        for (Index at = emitted_; Value& value : values) {
            const double exact = exact_[at];
            if (counts_inside && counts_[at] == 0) {
                value = or_nan(exactly(0));
            } else if (!is_exact) {
                // The division may be a product with a reciprocal, and be done along each
                // dimension.
                const double roundings = roundings_in_average(at) + 4;
                // A backward pass may add before it divides, too.
                const double size = backward ? sizes_[at] * taps : sizes_[at];
                value = sum(exact, size, roundings, counts_inside ? counts_[at] : taps);
            } else {
                value = quotient_error == 0 ? exactly(exact)
                                            : around(exact, std::abs(exact) * quotient_error);
            }
            ++at;
        }
    }

    [[nodiscard]] Values values_in(Values values) const {
        if (pool_.algorithm != PoolAlgorithm::max) {
            write_averages(values);
        } else if (problem_.is_backward()) {
            write_routed(values);
        } else {
            write_maxima(values);
        }
        return values;
    }

    /// Whether a tap of one result of a box lies in the image, and holds this value.
    bool holds(Box element, Index tap, double value) {
        for (int dimension = element.rank - 1; dimension >= 2; --dimension) {
            const auto [taps, stride, padding, spacing] = pool_.windows.at(dimension - 2);
            Index& place = element.origin[dimension];
            place = place * stride - padding + tap % taps * spacing;
            if (place < 0 || place >= input_.sizes[dimension]) return false;
            tap /= taps;
        }
        load(source_, element, request_.inputs[Argument::src], loaded_);
        return are_equal(loaded_[0], value);
    }

    /// The taps that tie need not be neighbours, so no interval holds just them. If the kernel has
    /// named a loser between two winners, the first winner is what we expect.
    void rule_out_losers(const Box& box) {
        Locator locator(problem_.tensors[Argument::workspace]);
        PerElement<double> named;
        load(locator, box, (*request_.outputs)[Argument::workspace], named);
        for (Index index = 0, count = box.size(); index < count; ++index) {
            const Winner& winner = winners_[emitted_ + index];
            if (named[index] <= winner.first || named[index] >= winner.last) continue;
            Box element = box;
            std::ranges::copy(box.coordinates(index), element.origin.begin());
            element.extent.fill(1);
            if (!holds(element, static_cast<Index>(named[index]), winner.value))
                marks_.high[index] = winner.first;
        }
    }

    void emit_workspace(const Box& box) {
        marks_.box = box;
        for (Index index = 0, count = box.size(); index < count; ++index) {
            const Winner& winner = winners_[emitted_ + index];
            marks_.exact[index] = std::max(winner.first, 0);
            marks_.low[index] = winner.first < 0 ? -infinity : winner.first;
            marks_.high[index] = winner.first < 0 ? infinity : winner.last;
        }
        if (request_.outputs != nullptr) rule_out_losers(box);
        request_.consume(marks_);
    }

    /// Takes in the windows of the box that is being emitted.
    void find_extremes(const Box& box, PerElement<double>& extremes) {
        if (extremes_.empty()) {
            read(problem_.main_input(), extremes_);
            chunk_->fold(extremes_, spare_, 0.0, [](double extreme, double other, Index) {
                return more_extreme(extreme, other);
            });
        }
        for (Index index = 0, count = box.size(); index < count; ++index) {
            extremes[index] = more_extreme(extremes[index], extremes_[emitted_ + index]);
        }
    }

    const Problem& problem_;
    const Pooling& pool_;
    Request request_;
    const Tensor& input_;
    const Tensor& output_;
    Pointwise pointwise_;
    SumBound window_bound_;
    Locator source_{input_};
    Piece marks_;
    PerElement<double> loaded_;

    const Chunk* chunk_ = nullptr;
    /// How many of the chunk's results come before the box being emitted.
    Index emitted_ = 0;
    /// For each result: its value, the sum of its finite terms' sizes, and how many terms it has.
    Numbers exact_, sizes_, counts_;
    /// For each result of a long average: the sum of `fraction_of` over its terms.
    Numbers fractions_;
    Numbers extremes_, gradients_, spare_;
    std::vector<Winner> winners_, spare_winners_;
};

}  // namespace

void evaluate(const Problem& problem, const Pooling& operation, const Request& request) {
    const auto evaluation = std::make_unique<Evaluation>(problem, operation, request);
    for_each_chunk(problem, [&](const Chunk& chunk) { evaluation->evaluate(chunk); });
}

}  // namespace benchrvv::reference
