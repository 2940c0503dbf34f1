#include "kernels/rvv/gnorm/passes.hpp"

#include <algorithm>
#include <optional>

#include "kernels/reduction/groups.hpp"
#include "kernels/rvv/bnorm/passes.hpp"
#include "kernels/rvv/gnorm/loops.hpp"

namespace benchrvv::rvv::gnorm {
namespace {

using enum Argument;
using reduction::Pass;

/// The same memory seen as images x groups x `width` channels x ... See `can_split_channels`.
Tensor with_split_channels(const Tensor& tensor, std::int64_t width) {
    const std::int64_t block = tensor.block_size(1);
    const bool has_whole_blocks = width % block == 0;
    Tensor split = tensor;
    ++split.rank;
    std::shift_right(split.sizes.begin() + 1, split.sizes.end(), 1);
    std::shift_right(split.strides.begin() + 1, split.strides.end(), 1);
    split.sizes[1] = tensor.sizes[1] / width;
    split.sizes[2] = width;
    split.strides[1] = tensor.strides[1] * (has_whole_blocks ? width / block : 1);
    split.block_count = 0;
    const auto add_block = [&](int dimension, std::int64_t size) {
        if (size > 1) split.blocks.at(split.block_count++) = {dimension, static_cast<int>(size)};
    };
    for (const auto [dimension, size] : tensor.inner_blocks()) {
        const bool is_split = dimension == 1 && !has_whole_blocks;
        if (is_split) add_block(1, size / width);
        add_block(dimension == 0 ? 0 : dimension + 1, is_split ? width : size);
    }
    return split;
}

/// Sums an array of f32 along the dimensions where `results` has a size of 1.
class Summation {
public:
    Summation(const Shape& terms, const Shape& results) {
        const Tensor input = make_tensor(DataType::f32, terms);
        pass_ = Pass({input, input, make_tensor(DataType::f32, results)},
                     moment_loops(DataType::f32, normalization::Terms::raw_sum), 1);
    }

    void run(void* terms, void* results) {
        buffers_[src] = terms;
        pass_.run(pool_, {buffers_, {}}, {results});
    }

private:
    Pass pass_;
    Buffers buffers_;
    ThreadPool pool_{1};
};

/// What both directions have: the way from the groups' statistics to the cells' coefficients.
class Cells : protected bnorm::ChannelPasses {
protected:
    Cells(const Problem& problem, std::int64_t width)
        : ChannelPasses({.given_statistics = std::get<Gnorm>(problem.operation).given_statistics},
                        for_each_image(problem.tensors[src], 1).elements(), problem.threads),
          epsilon(std::get<Gnorm>(problem.operation).epsilon),
          layout(for_each_image(problem.tensors[src], 1)),
          count(layout.elements()),
          groups(count / width),
          cell_variances_(count) {
        for (std::int64_t cell = 0; cell < count && width > 1; ++cell) {
            group_offsets_.push_back(cell / width * sizeof(float));
        }
    }

    void spread(std::array<const float*, 2> of_groups, std::array<float*, 2> of_cells) const {
        gnorm::spread(count, group_offsets_.data(), of_groups, of_cells);
    }

    /// Returns the variance of each cell.
    float* set_coefficients(const Buffers& buffers, float* means, float* variances) {
        if (groups != count) {
            spread({means, variances}, {coefficients.mean, cell_variances_.data()});
            means = coefficients.mean;
            variances = cell_variances_.data();
        }
        const bnorm::Channels channels{layout.sizes[1], 0, epsilon};
        for (std::int64_t cell = 0; cell < count; cell += channels.count) {
            bnorm::set_coefficients(channels, buffers, means + cell, variances + cell,
                                    {coefficients.mean + cell, coefficients.gain + cell,
                                     coefficients.offset + cell, nullptr});
        }
        return variances;
    }

    const float epsilon;
    const Tensor layout;
    const std::int64_t count;
    /// The number of groups in all images together.
    const std::int64_t groups;

private:
    std::vector<float> cell_variances_;
    std::vector<std::uint32_t> group_offsets_;
};

class Forward : Cells {
public:
    Forward(const Problem& problem, std::int64_t width) : Cells(problem, width) {
        const Tensor& input = problem.tensors[src];
        const Tensor& output = problem.tensors[dst];
        const auto plan = [&](const reduction::Loops& loops) {
            return Pass({input, output, layout}, loops, pool.size());
        };
        if (extras.given_statistics) {
            transforming = plan(bnorm::normalizing_loops(input.type, extras));
            return;
        }
        statistics.emplace(with_split_channels(input, width),
                           with_split_channels(for_each_image(input, width), 1),
                           normalization::Method::centred, pool.size());
        transforming = plan(affine_loops(input.type, output.type, true));
        with_folded_means_ = plan(affine_loops(input.type, output.type, false));
    }

    void run(const Buffers& buffers) {
        if (count == 0) return;
        const bool is_in_problem = buffers[var] != nullptr;
        float* const means = is_in_problem ? static_cast<float*>(buffers[mean]) : scratch.front();
        float* const variances = is_in_problem ? static_cast<float*>(buffers[var]) : scratch.back();
        const bool may_fold = statistics && statistics->measure(pool, buffers, means, variances);
        set_coefficients(buffers, means, variances);
        if (!statistics) return transforming.run(pool, operands_of(buffers));
        const auto [centres, gains, offsets, folded] = coefficients;
        if (!may_fold) return transforming.run(pool, {buffers, {gains, offsets, centres}});

        // Folding saves a subtraction. But it rounds mean * gain, and far from zero that product is
        // much larger than the result.
        fold_means(count, centres, gains, offsets, folded);
        with_folded_means_.run(pool, {buffers, {gains, folded}});
    }

private:
    Pass with_folded_means_;
};

class Backward : Cells {
public:
    Backward(const Problem& problem, std::int64_t width)
        : Cells(problem, width),
          share_(reduction::share_of(problem.tensors[src], for_each_image(layout, width))) {
        plan_backward(problem, {problem.tensors[src], problem.tensors[diff_dst], layout});
        if (!extras.given_statistics && width > 1) {
            joining_.emplace(Shape{2 * groups, width}, Shape{2 * groups, 1});
        }
    }

    void run(const Buffers& buffers) {
        if (count == 0) return;
        const reduction::Operands operands = operands_of(buffers);
        of_cells_[var] =
            set_coefficients(buffers, operands.tensor<float>(mean), operands.tensor<float>(var));
        of_cells_[diff_scale] = buffers[diff_scale];
        of_cells_[diff_shift] = buffers[diff_shift];
        sum_gradients(operands, {count, share_, epsilon}, of_cells_);
        if (joining_) {
            // A group's offset and tilt are the sums of its cells'. The tilts follow the offsets.
            float* const joined = scratch.front();
            joining_->run(coefficients.offset, joined);
            spread({joined, joined + groups}, {coefficients.offset, coefficients.tilt});
        }
        transforming.run(pool, operands);
    }

private:
    /// 1 / the number of values in a group.
    float share_;
    std::optional<Summation> joining_;
    Buffers of_cells_;
};

class SumsOverImages {
public:
    SumsOverImages(const Problem& problem, Kernel kernel)
        : kernel_(std::move(kernel)),
          cells_(for_each_image(problem.tensors[src], 1)),
          storage_(2 * cells_.elements()),
          summation_(cells_.shape(), reduction::groups_along(cells_, 1).shape()) {}

    void run(const Buffers& buffers) {
        Buffers of_cells = buffers;
        float* next = storage_.data();
        for (const Argument output : {diff_scale, diff_shift}) {
            if (buffers[output] != nullptr) of_cells[output] = next;
            next += storage_.size() / 2;
        }
        kernel_.run(of_cells);
        for (const Argument output : {diff_scale, diff_shift}) {
            if (buffers[output] != nullptr) summation_.run(of_cells[output], buffers[output]);
        }
    }

private:
    Kernel kernel_;
    Tensor cells_;
    std::vector<float> storage_;
    Summation summation_;
};

}  // namespace

Kernel forward_kernel(const Problem& problem, std::int64_t width) {
    return reduction::kernel_of<Forward>("rvv:gnorm", problem, width);
}

Kernel backward_kernel(const Problem& problem, std::int64_t width) {
    return reduction::kernel_of<Backward>("rvv:gnorm", problem, width);
}

Kernel with_sums_over_images(const Problem& problem,
                             const std::function<Kernel(const Problem&)>& prepare) {
    const bool learns = problem.has(diff_scale) || problem.has(diff_shift);
    if (!learns || problem.tensors[src].sizes[0] == 1) return prepare(problem);
    Problem of_cells = problem;
    for (const Argument output : {diff_scale, diff_shift}) {
        if (problem.has(output)) of_cells.tensors[output] = for_each_image(problem.tensors[src], 1);
    }
    Kernel kernel = prepare(of_cells);
    if (!kernel) return kernel;
    return reduction::kernel_of<SumsOverImages>(kernel.description, problem, kernel);
}

Tensor for_each_image(const Tensor& data, std::int64_t width) {
    Shape shape(data.rank, 1);
    shape[0] = data.sizes[0];
    shape[1] = data.sizes[1] / width;
    return make_tensor(DataType::f32, shape);
}

bool can_split_channels(const Tensor& tensor, std::int64_t width) {
    const std::int64_t block = tensor.block_size(1);
    return std::ranges::count(tensor.inner_blocks(), 1, &Block::dimension) <= 1 &&
           tensor.block_count < max_blocks && (width % block == 0 || block % width == 0);
}

}  // namespace benchrvv::rvv::gnorm
