// Walks a bnorm tensor together with values that it has once for each channel.
#pragma once

#include <algorithm>
#include <cstdint>

#include "reference/loops.hpp"
#include "reference/walk.hpp"

namespace benchrvv::reference {

/// Cuts a tensor into groups of so few channels that a `PerElement` array holds a value for each.
template <class Visit>
void for_each_channel_group(const Tensor& tensor, Visit visit) {
    Box group = whole(tensor);
    for (; group.origin[1] < tensor.sizes[1]; group.origin[1] += box_capacity) {
        group.extent[1] = std::min<std::int64_t>(box_capacity, tensor.sizes[1] - group.origin[1]);
        visit(group);
    }
}

/// The same channels of a tensor that has one element for each.
inline Box channels_of(Box group) {
    for (int dimension = 0; dimension < group.rank; ++dimension) {
        if (dimension != 1) group.extent[dimension] = 1;
    }
    return group;
}

/// A box is rounds of its channels, in which each channel has a run of elements.
class ChannelRuns {
public:
    ChannelRuns(const Box& group, const Box& box)
        : size_(box.size()), first_(box.origin[1] - group.origin[1]), end_(first_ + box.extent[1]) {
        for (int place = box.rank - 1; box.order[place] != 1; --place) {
            run_ *= box.extent[box.order[place]];
        }
        if (box.extent[1] == 1) run_ = size_;
    }

    /// Calls `body(element, value...)` with the element's channel's value in each of `columns`. The
    /// calls must not depend on each other.
    template <class Body, class... Columns>
    void for_each(Body body, const Columns&... columns) const {
        const auto along = [body](std::int64_t start, std::int64_t count, auto... values) {
#pragma omp simd
            for (std::int64_t step = 0; step < count; ++step) body(start + step, values...);
        };
        for_each_run(
            [body, &columns...](std::int64_t start, std::int64_t count, std::int64_t channel) {
#pragma omp simd
                for (std::int64_t step = 0; step < count; ++step)
                    body(start + step, columns[channel + step]...);
            },
            [along, &columns...](std::int64_t start, std::int64_t count, std::int64_t channel) {
                along(start, count, columns[channel]...);
            });
    }

    /// Adds `term(element, value...)` to each channel's sum.
    template <class Term, class... Columns>
    void add_to(PerElement<double>& sums, Term term, const Columns&... columns) const {
        for_each_run(
            [term, &sums, &columns...](std::int64_t start, std::int64_t count,
                                       std::int64_t channel) {
#pragma omp simd
                for (std::int64_t step = 0; step < count; ++step) {
                    sums[channel + step] += term(start + step, columns[channel + step]...);
                }
            },
            [term, &sums, &columns...](std::int64_t start, std::int64_t count,
                                       std::int64_t channel) {
                double sum = 0;
#pragma omp simd reduction(+ : sum)
                for (std::int64_t step = 0; step < count; ++step)
                    sum += term(start + step, columns[channel]...);
                sums[channel] += sum;
            });
    }

private:
    template <class Across, class Along>
    void for_each_run(Across across_channels, Along along_channel) const {
        const std::int64_t channels = end_ - first_;
        if (run_ == 1) {
            with_wide_vectors([=, *this] {
                for (std::int64_t start = 0; start < size_; start += channels) {
                    across_channels(start, channels, first_);
                }
            });
        } else {
            with_wide_vectors([=, *this] {
                for (std::int64_t start = 0, channel = first_; start < size_; start += run_) {
                    along_channel(start, run_, channel);
                    if (++channel == end_) channel = first_;
                }
            });
        }
    }

    std::int64_t size_;
    std::int64_t first_;
    std::int64_t end_;
    std::int64_t run_ = 1;
};

}  // namespace benchrvv::reference
