// What the recipes of bnorm and gnorm share: the arrays with a value for each channel, and the
// passes that use them. For gnorm, each channel of each image counts as a channel of its own.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "kernels/rvv/bnorm/channels.hpp"
#include "kernels/rvv/bnorm/steps.hpp"
#include "kernels/rvv/normalization/statistics.hpp"

namespace benchrvv::rvv::bnorm {

class ChannelPasses {
protected:
    ChannelPasses(const Extras& options, std::int64_t channels, int threads)
        : extras(options), pool(threads) {
        const std::array arrays{&coefficients.mean, &coefficients.gain, &coefficients.offset,
                                &coefficients.tilt, &scratch.front(),   &scratch.back()};
        storage_.resize(arrays.size() * channels);
        for (std::size_t index = 0; index < arrays.size(); ++index) {
            *arrays[index] = storage_.data() + index * channels;
        }
    }

    void plan_backward(const Problem& problem, const reduction::Layouts& layouts) {
        const DataType type = problem.tensors[Argument::src].type;
        const bool learns = problem.has(Argument::diff_scale) || problem.has(Argument::diff_shift);
        if (learns || !extras.given_statistics) {
            summing_ = reduction::Pass(layouts, gradient_sum_loops(type, extras), pool.size());
        }
        transforming = reduction::Pass(layouts, gradient_loops(type, extras), pool.size());
    }

    [[nodiscard]] reduction::Operands operands_of(const Buffers& buffers) const {
        const auto [means, gains, offsets, tilts] = coefficients;
        return {buffers, {means, gains, offsets, tilts}, &extras};
    }

    /// Sets the offsets and the tilts, if a backward pass needs them. `of_channels` has the
    /// variances, and takes diff_scale and diff_shift. This overwrites `scratch`.
    void sum_gradients(const reduction::Operands& operands, const Channels& channels,
                       const Buffers& of_channels) {
        if (summing_.empty()) return;
        const reduction::Results sums{scratch.front(), scratch.back()};
        summing_.run(pool, operands, sums);
        finish_gradient_sums(channels, of_channels, sums, coefficients);
    }

    const Extras extras;
    ThreadPool pool;
    /// The four arrays follow each other in memory.
    Coefficients coefficients{};
    std::array<float*, 2> scratch{};
    /// Only a forward pass that is not given the statistics measures them.
    std::optional<normalization::Statistics> statistics;
    /// The last pass, which writes dst or diff_src.
    reduction::Pass transforming;

private:
    std::vector<float> storage_;
    reduction::Pass summing_;
};

}  // namespace benchrvv::rvv::bnorm
