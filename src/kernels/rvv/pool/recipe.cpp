// Pooling is sweeps over tiles: see docs/pool.md. The post-ops, and the types and layouts that the
// sweeps have no loop for, take a pass of the pipeline before or after.
#include <algorithm>
#include <limits>
#include <memory>
#include <optional>

#include "kernels/pooling/plan.hpp"
#include "kernels/recipes/staging.hpp"
#include "kernels/rvv/families.hpp"
#include "kernels/rvv/operations.hpp"
#include "kernels/rvv/padding.hpp"
#include "kernels/rvv/pool/folds.hpp"
#include "kernels/thread_pool.hpp"

namespace benchrvv::rvv {
namespace {

using enum DataType;
using pooling::Method;

/// An f32 sum of more terms could be further off than a sum may be.
constexpr std::int64_t most_f32_terms = 64;
/// With fewer taps, f32 holds the sum of bytes, and tells a tie of the quotient from a near one.
constexpr std::int64_t most_taps_of_bytes_in_f32 = 1 << 14;
constexpr std::int64_t any_number = std::numeric_limits<std::int64_t>::max();

Method method_of_max(const Problem& problem) {
    if (problem.is_backward()) return {pool::marked_sum(problem.tensors[Argument::workspace].type)};
    const DataType type = problem.tensors[Argument::src].type;
    const float lowest = pooling::lowest_of(type);
    Method method{.start = is_integer(type) ? lowest : -std::numeric_limits<float>::infinity(),
                  .empty = lowest,
                  .most_terms = any_number};
    if (problem.has(Argument::workspace)) {
        method.first = method.later = pool::marked_maximum(
            type == s32 ? s32 : f32, problem.tensors[Argument::workspace].type);
        // A later stage also loads the marks of the one before.
        method.later.weight += 2;
    } else {
        method.first = method.later = pool::maximum(type == bf16 ? f32 : type);
    }
    return method;
}

Method method_of_average(const Problem& problem, const Pooling& pool) {
    const DataType type = problem.is_backward() ? f32 : problem.tensors[Argument::src].type;
    const bool stays_whole = is_integer(type) && problem.post_op_count == 0 &&
                             is_integer(problem.tensors[problem.main_output()].type);
    if (type == s32 || (is_integer(type) && pool.taps() > most_taps_of_bytes_in_f32)) {
        return {pool::long_average(s32, stays_whole ? s32 : f32)};
    }
    if (is_integer(type)) {
        return {.first = pool::average(pool.taps() <= pool::most_taps_of_bytes ? type : f32),
                .later = pool::average(f32),
                .most_terms = any_number,
                .keeps_ties = true};
    }
    if (pool.windows[0].taps + pool.windows[1].taps + pool.windows[2].taps > most_f32_terms) {
        const pooling::Fold in_double = pool::long_average(f32, f32);
        return {.first = in_double, .later = in_double, .most_terms = any_number};
    }
    return {.first = pool::average(type == f16 ? f16 : f32),
            .later = pool::average(f32),
            .most_terms = most_f32_terms};
}

/// The layout in which the sweeps can take a tensor, as `type`.
Tensor sweepable(const Tensor& tensor, DataType type, bool must_be_copied = false) {
    if (std::ranges::any_of(tensor.inner_blocks(),
                            [](Block block) { return block.dimension > 1; })) {
        return make_tensor(type, tensor.shape(), "axb");
    }
    const bool is_copied = must_be_copied || type != tensor.type;
    return is_copied && tensor.has_gaps() ? make_tensor_like(type, tensor.shape(), tensor)
                                          : retyped(tensor, type);
}

/// For a problem whose tensors all suit the method.
class Pooler {
public:
    Pooler(const Problem& problem, const Method& method)
        : input_(problem.main_input()),
          output_(problem.main_output()),
          has_marks_(problem.has(Argument::workspace)),
          threads_(problem.threads) {
        Tensor sources = problem.tensors[input_];
        const Tensor& results = problem.tensors[output_];
        Pooling pool = std::get<Pooling>(problem.operation);
        if (problem.is_backward() && pool.algorithm == PoolAlgorithm::avg_np) {
            // Each gradient has a divisor of its own, so they are divided first.
            pool.direction = Direction::inference;
            auto dimensions =
                pooling::spatial_dimensions(make_problem(pool, results, plain_like(sources, f32)));
            std::ranges::transform(dimensions, dimensions.begin(), pooling::only_dividing);
            sources = sweepable(sources, f32, true);
            division_.emplace(problem.tensors[input_], sources, dimensions,
                              Method{.first = pool::average(f32), .vlen = method.vlen},
                              problem.threads);
            quotients_.resize(sources.extent());
        }
        plan_ = std::make_unique<pooling::Plan>(
            sources, results, pooling::spatial_dimensions(problem), method, problem.threads);
    }

    void run(const Buffers& buffers) {
        pooling::Origins origins{buffers[input_], buffers[output_],
                                 has_marks_ ? buffers[Argument::workspace] : nullptr};
        if (division_) {
            threads_.run([&](int thread) {
                division_->run(thread, {origins.from, quotients_.data(), nullptr}, false);
            });
            origins.from = quotients_.data();
        }
        threads_.run(
            [&](int thread) { plan_->run(thread, origins, input_ == Argument::diff_dst); });
    }

    [[nodiscard]] std::string explanation() const { return plan_->explanation(); }

private:
    Argument input_;
    Argument output_;
    bool has_marks_;
    std::optional<pooling::Plan> division_;
    std::vector<float> quotients_;
    std::unique_ptr<pooling::Plan> plan_;
    ThreadPool threads_;
};

Kernel swept_kernel(const Problem& problem, const Method& method) {
    const auto pooler = std::make_shared<Pooler>(problem, method);
    Kernel kernel{"rvv:pool", [pooler](const Buffers& buffers) { pooler->run(buffers); }};
    kernel.explain = [pooler] { return pooler->explanation(); };
    return kernel;
}

/// The input and the output are staged one by one, since one staging may give both the same array.
Kernel with_staged_tensors(const Problem& problem, const Method& method) {
    const Argument input = problem.main_input();
    const Argument output = problem.main_output();
    const Tensor sources = sweepable(problem.tensors[input], method.first.from);
    const Tensor results =
        sweepable(problem.tensors[output], method.first.to, problem.post_op_count > 0);
    const Tensor marks = retyped(problem.is_backward() ? sources : results,
                                 problem.tensors[Argument::workspace].type);
    return staged_kernel(
        problem, {{input, sources}, {Argument::workspace, marks}}, [&](const Problem& loaded) {
            return staged_kernel(loaded, {{output, results}},
                                 [&](const Problem& plain) { return swept_kernel(plain, method); });
        });
}

/// Whether no window reaches into the padding, so that both averages are the same.
bool has_whole_windows(const Problem& problem, const Pooling& pool) {
    const Tensor& output =
        problem.tensors[problem.is_backward() ? Argument::diff_dst : Argument::dst];
    for (int dimension = 2; dimension < output.rank; ++dimension) {
        const pooling::Slide slide = pooling::slide_along(problem, dimension);
        for (const std::int64_t end : {std::int64_t{0}, output.sizes[dimension] - 1}) {
            if (slide.taps_of_output(end).count < pool.windows.at(dimension - 2).taps) return false;
        }
    }
    return true;
}

/// Whether each window is a whole plane that lies in one piece. The reduction engine runs along
/// such planes, where sweeps would stride across them. It is not used for a mean of integers,
/// which it may round the wrong way at a tie.
bool suits_reduction(const Problem& problem, const Pooling& pool) {
    if (problem.is_backward() || problem.has(Argument::workspace)) return false;
    const Tensor& input = problem.tensors[Argument::src];
    if (is_integer(input.type) && pool.algorithm != PoolAlgorithm::max) return false;
    return input.strides[input.rank - 1] == 1 &&
           problem.elements() == input.sizes[0] * input.sizes[1] &&
           input.elements() == problem.elements() * pool.taps() && has_whole_windows(problem, pool);
}

}  // namespace

Kernel prepare(const Problem& problem, const Pooling& operation) {
    if (problem.elements() == 0) return {"rvv:pool", [](const Buffers&) {}};
    if (operation.algorithm == PoolAlgorithm::avg_np && has_whole_windows(problem, operation)) {
        const auto simpler = std::make_unique<Problem>(problem);
        std::get<Pooling>(simpler->operation).algorithm = PoolAlgorithm::avg_p;
        return prepare(*simpler);
    }
    if (suits_reduction(problem, operation)) {
        const auto reduction = std::make_unique<Problem>(problem);
        reduction->operation =
            Reduction{operation.algorithm == PoolAlgorithm::max ? ReductionAlgorithm::max
                                                                : ReductionAlgorithm::mean};
        return prepare(*reduction);
    }
    Method method = operation.algorithm == PoolAlgorithm::max
                        ? method_of_max(problem)
                        : method_of_average(problem, operation);
    method.vlen = machine().vlen;
    if (problem.has(Argument::workspace))
        method.mark_bytes = size_of(problem.tensors[Argument::workspace].type);
    return with_zeroed_padding(problem, with_staged_tensors(problem, method), zero_rows);
}

}  // namespace benchrvv::rvv
