#include "kernels/scalar/norm/norm.hpp"

#include <algorithm>
#include <memory>
#include <optional>

#include "kernels/scalar/norm/programs.hpp"
#include "kernels/scalar/reduction.hpp"

namespace benchrvv::scalar {
namespace {

using enum Argument;
using Index = std::int64_t;

/// A place for each channel whose scale or shift has a gradient.
Tensor channels_with_gradients(const Problem& problem) {
    if (problem.has(diff_scale)) return problem.tensors[diff_scale];
    return problem.has(diff_shift) ? problem.tensors[diff_shift] : make_tensor(DataType::f32, {0});
}

class Normalizer {
public:
    Normalizer(const Problem& problem, const Norm& norm)
        : problem_(problem),
          norm_(norm),
          statistics_(norm.cells.extent() / norm.width),
          share_(static_cast<double>(norm.cells.elements()) /
                 static_cast<double>(norm.width * std::max<Index>(problem.elements(), 1))),
          cell_sums_(norm.cells, problem.threads),
          channel_sums_(channels_with_gradients(problem), problem.threads),
          affines_(norm.cells.extent()),
          last_pass_(last_pass(problem, norm)) {
        const bool is_given = norm.operation.given_statistics;
        const bool learns = !channel_sums_.values().empty();
        if (!problem.is_backward() && !is_given) {
            if (!norm.operation.root_mean_square) mean_pass_ = sum_of_values(problem, norm);
            moment_pass_ = sum_of_squares(problem, norm);
        } else if (problem.is_backward() && (!is_given || (learns && !norm.has_factors_inside))) {
            moment_pass_ = sums_of_gradients(problem, norm);
        }
        if (learns && norm.has_factors_inside) factor_pass_ = sums_for_factors(problem);
    }

    void run(ThreadPool& pool, const Buffers& buffers) {
        buffers_ = &buffers;
        for (Index statistic = 0; statistic < statistics_; ++statistic) {
            std::ranges::fill(cells_of(statistic), NormSums{.mean = read(mean, statistic, 0)});
        }
        std::ranges::fill(channel_sums_.values(), NormSums{});
        if (mean_pass_) find_means(pool, *mean_pass_);
        if (moment_pass_) cell_sums_.accumulate(pool, *moment_pass_, buffers);
        for (Index statistic = 0; statistic < statistics_; ++statistic) {
            problem_.is_backward() ? finish_backward(statistic) : finish_forward(statistic);
        }
        // Before the last pass, which may write over diff_dst.
        finish_channels(pool);
        pool.run([&](int thread) { last_pass_.run(thread, buffers, affines_.data()); });
    }

private:
    [[nodiscard]] double read(Argument argument, Index index, double otherwise) const {
        return problem_.reads(argument) ? static_cast<float*>((*buffers_)[argument])[index]
                                        : otherwise;
    }

    void write(Argument argument, Index index, double value) const {
        if (!problem_.writes(argument)) return;
        with_element(
            problem_.tensors[argument].type, [&]<class Element>(std::type_identity<Element>) {
                static_cast<Element*>((*buffers_)[argument])[index] = narrow<Element>(value);
            });
    }

    std::span<NormSums> cells_of(Index statistic) {
        return cell_sums_.values().subspan(statistic * norm_.width, norm_.width);
    }

    /// A cell's scale or shift, where it has just one.
    [[nodiscard]] double factor_of(Argument factor, Index cell, double otherwise) const {
        return norm_.has_factors_inside ? otherwise
                                        : read(factor, cell % norm_.cells.sizes[1], otherwise);
    }

    NormSums total_of(Index statistic) {
        NormSums total = cells_of(statistic).front().emptied();
        for (const NormSums& cell : cells_of(statistic)) total.merge(cell);
        return total;
    }

    void find_means(ThreadPool& pool, const Program& pass) {
        cell_sums_.accumulate(pool, pass, *buffers_);
        for (Index statistic = 0; statistic < statistics_; ++statistic) {
            std::ranges::fill(cells_of(statistic),
                              NormSums{.mean = total_of(statistic).first * share_});
        }
    }

    void finish_forward(Index statistic) {
        const NormSums total = total_of(statistic);
        const double variance = read(var, statistic, total.second * share_);
        write(mean, statistic, total.mean);
        write(var, statistic, variance);
        const double inverse = 1 / std::sqrt(variance + norm_.operation.epsilon);
        const auto rounded = static_cast<float>(total.mean);
        for (Index cell = statistic * norm_.width; cell < (statistic + 1) * norm_.width; ++cell) {
            const double factor = factor_of(scale, cell, 1) * inverse;
            // What rounding takes from a computed mean goes into the offset.
            const double lost = rounded == total.mean ? 0 : (total.mean - rounded) * factor;
            affines_[cell] = {rounded, static_cast<float>(factor),
                              static_cast<float>(factor_of(shift, cell, 0) - lost)};
        }
    }

    void finish_backward(Index statistic) {
        const double inverse = 1 / std::sqrt(read(var, statistic, 0) + norm_.operation.epsilon);
        const std::span<NormSums> channels = channel_sums_.values();
        const Index first = statistic * norm_.width;
        NormSums total = cells_of(statistic).front().emptied();
        for (Index cell = first; cell < first + norm_.width; ++cell) {
            const NormSums& sums = cell_sums_.values()[cell];
            const double factor = factor_of(scale, cell, 1);
            total.merge({.first = factor * sums.first, .second = factor * sums.second});
            if (norm_.has_factors_inside || channels.empty()) continue;
            channels[cell % channels.size()].merge(
                {.first = sums.first, .second = sums.second * inverse});
        }
        if (norm_.operation.root_mean_square) total.first = 0;
        for (Index cell = first; cell < first + norm_.width; ++cell) {
            affines_[cell] = {
                static_cast<float>(total.mean),
                static_cast<float>(factor_of(scale, cell, 1) * inverse),
                static_cast<float>(total.first * share_ * inverse),
                static_cast<float>(total.second * share_ * inverse * inverse * inverse)};
        }
    }

    void finish_channels(ThreadPool& pool) {
        if (factor_pass_) {
            Buffers with_affines = *buffers_;
            with_affines[var] = affines_.data();
            channel_sums_.accumulate(pool, *factor_pass_, with_affines);
        }
        const std::span<NormSums> channels = channel_sums_.values();
        for (Index channel = 0; channel < std::ssize(channels); ++channel) {
            write(diff_shift, channel, channels[channel].first);
            write(diff_scale, channel, channels[channel].second);
        }
    }

    const Problem& problem_;
    Norm norm_;
    /// How many means there are.
    Index statistics_;
    /// One over the number of values that go into a mean.
    double share_;
    Totals<NormSums> cell_sums_, channel_sums_;
    std::vector<Affine> affines_;
    std::optional<Program> mean_pass_, moment_pass_, factor_pass_;
    Program last_pass_;
    /// The buffers of the present call.
    const Buffers* buffers_ = nullptr;
};

}  // namespace

Passes norm_passes(const Problem& problem, const Norm& norm) {
    return [normalizer = std::make_shared<Normalizer>(problem, norm)](
               ThreadPool& pool, const Buffers& buffers) { normalizer->run(pool, buffers); };
}

}  // namespace benchrvv::scalar
