// The reduction family. One pass of the engine leaves a statistic for each group. The element-wise
// pipeline does whatever comes before that pass and after it.
#include <limits>

#include "kernels/recipes/post_ops.hpp"
#include "kernels/recipes/staging.hpp"
#include "kernels/reduction/groups.hpp"
#include "kernels/rvv/eltwise/operations.hpp"
#include "kernels/rvv/families.hpp"
#include "kernels/rvv/padding.hpp"
#include "kernels/rvv/reduction_family/operations.hpp"
#include "kernels/same_layout.hpp"

namespace benchrvv::rvv {
namespace {

using Argument::dst, Argument::src;
using enum DataType;
using enum ReductionAlgorithm;
using reduction_family::Outcome;
using reduction_family::Statistic;

constexpr float infinity = std::numeric_limits<float>::infinity();
// The sum of more bytes may leave 32 bits.
constexpr std::int64_t most_bytes_in_sum = 1 << 23;

/// The shape of the elements that go into one result.
Shape group_of(const Problem& problem) {
    Shape shape = problem.tensors[src].shape();
    for (std::size_t dimension = 0; dimension < shape.size(); ++dimension) {
        if (problem.tensors[dst].sizes[dimension] != 1) shape[dimension] = 1;
    }
    return shape;
}

std::int64_t length_of(const Problem& problem) {
    return problem.tensors[src].elements() / problem.elements();
}

Statistic statistic_of(const Reduction& reduction) {
    if (reduction.algorithm == max) return Statistic::maximum;
    if (reduction.algorithm == min) return Statistic::minimum;
    if (reduction.algorithm == mul) return Statistic::product;
    if (is_norm(reduction.algorithm) && reduction.power == 1) return Statistic::sizes;
    if (is_norm(reduction.algorithm) && reduction.power == 2) return Statistic::squares;
    return Statistic::sum;
}

bool needs_pow(const Reduction& reduction) {
    return is_norm(reduction.algorithm) && statistic_of(reduction) == Statistic::sum;
}

reduction_family::Method method_for(Statistic statistic, DataType type) {
    return is_integer(type) ? integer_method(statistic, type) : float_method(statistic, type);
}

/// The loops that read src as it is, if any.
reduction_family::Method direct_method(const Problem& problem) {
    const auto& reduction = std::get<Reduction>(problem.operation);
    const DataType type = problem.tensors[src].type;
    const std::int64_t length = length_of(problem);
    const Statistic statistic = statistic_of(reduction);
    // In f32, the extreme of no elements is an infinity.
    if (needs_pow(reduction) || length == 0) return {};
    if (statistic == Statistic::sum && size_of(type) == 1 && length > most_bytes_in_sum) return {};
    return method_for(statistic, type);
}

/// The steps from a group's statistic to its result.
std::vector<Eltwise> last_steps(const Reduction& reduction, std::int64_t length) {
    using Function = EltwiseAlgorithm;
    const ReductionAlgorithm algorithm = reduction.algorithm;
    if (algorithm == mean) {
        return {{Function::linear, length == 0 ? std::numeric_limits<float>::quiet_NaN()
                                               : 1 / static_cast<float>(length)}};
    }
    std::vector<Eltwise> steps;
    if (is_norm(algorithm) && reduction.epsilon != 0) {
        const bool adds = algorithm == norm_lp_sum || algorithm == norm_lp_power_p_sum;
        steps.push_back(adds ? Eltwise{Function::linear, 1, reduction.epsilon}
                             : Eltwise{Function::clip, reduction.epsilon, infinity});
    }
    if ((algorithm == norm_lp_sum || algorithm == norm_lp_max) && reduction.power != 1) {
        steps.push_back(reduction.power == 2 ? Eltwise{Function::sqrt}
                                             : Eltwise{Function::pow, 1, 1 / reduction.power});
    }
    return steps;
}

/// The kernel that takes src through `steps`, and then through the problem's own ending to dst.
Kernel steps_kernel(const Problem& problem, std::vector<Eltwise> steps) {
    return pipeline_kernel(problem, [steps = std::move(steps)](Builder& builder) {
        Value value = builder.argument(src);
        for (const Eltwise& step : steps) {
            value = builder.apply(eltwise_operation(step, f32, builder.machine.vlen),
                                  {builder.widened(value)}, f32);
        }
        finish(builder, value, builder.problem.post_ops());
        if (builder.steps.empty()) builder.copied(value);
    });
}

class Passes {
public:
    explicit Passes(const Problem& problem) : pool_(problem.threads) {
        const auto& reduction = std::get<Reduction>(problem.operation);
        Tensor terms = problem.tensors[src];
        reduction_family::Method method = direct_method(problem);
        if (!method.exists()) {
            terms = plan_terms(problem, reduction);
            method = method_for(statistic_of(reduction), terms.type);
        }
        const Tensor groups = reduction::groups_of(terms, problem.tensors[dst].shape());
        pass_ = {{terms, terms, groups}, method.loops, problem.threads};
        outcome_ = method.outcome;
        groups_ = groups.extent();
        if (outcome_ == Outcome::s64) sums_.resize(groups_);
        if (outcome_ == Outcome::f32_and_nans) nans_.resize(groups_);
        plan_ending(problem, groups, last_steps(reduction, length_of(problem)));
    }

    void run(const Buffers& given) {
        const Buffers* source = &given;
        if (make_terms_) {
            buffers_[src] = given[src];
            buffers_[dst] = terms_.data();
            make_terms_.run(buffers_);
            buffers_[src] = terms_.data();
            source = &buffers_;
        }
        void* const results = ending_ ? results_.data() : given[dst];
        if (outcome_ == Outcome::s64) {
            pass_.run(pool_, {*source}, {sums_.data()});
            reduction_family::narrow_sums(sums_.data(), result_type_, results, groups_);
        } else {
            pass_.run(pool_, {*source}, {results, nans_.data()});
            if (!nans_.empty())
                reduction_family::restore_nans(static_cast<float*>(results), nans_.data(), groups_);
        }
        if (!ending_) return;
        for (const Argument argument : arguments_) buffers_[argument] = given[argument];
        buffers_[src] = results;
        ending_.run(buffers_);
    }

private:
    /// Has the pipeline make a copy of src that there are loops for, and gives its form.
    Tensor plan_terms(const Problem& problem, const Reduction& reduction) {
        const Tensor& source = problem.tensors[src];
        const bool sums_integers = is_integer(source.type) && !is_norm(reduction.algorithm) &&
                                   statistic_of(reduction) == Statistic::sum;
        const Tensor terms = make_tensor_like(sums_integers ? s32 : f32, source.shape(), source);
        Problem copy = make_problem(Reduction{}, source, terms);
        copy.threads = problem.threads;
        std::vector<Eltwise> steps;
        if (needs_pow(reduction)) {
            steps = {{EltwiseAlgorithm::abs}, {EltwiseAlgorithm::pow, 1, reduction.power}};
        }
        make_terms_ = steps_kernel(copy, steps);
        terms_.resize(terms.extent());
        return terms;
    }

    /// The pass writes dst itself, if nothing is left to do.
    void plan_ending(Problem problem, const Tensor& groups, const std::vector<Eltwise>& steps) {
        const Tensor& output = problem.tensors[dst];
        const bool is_result = steps.empty() && problem.post_op_count == 0;
        const bool stays_integer = outcome_ == Outcome::s32 ||
                                   (outcome_ == Outcome::s64 && is_result && output.type == s32);
        result_type_ = stays_integer ? s32 : f32;
        if (is_result && output.type == result_type_ && same_layout(output, groups)) return;
        results_.resize(groups_);
        arguments_ = problem.arguments();
        problem.tensors[src] = retyped(groups, result_type_);
        // With many results, the threads have taken slices already.
        problem.threads = 1;
        ending_ = steps_kernel(problem, steps);
    }

    Kernel make_terms_;
    reduction::Pass pass_;
    Kernel ending_;
    Outcome outcome_ = Outcome::f32;
    DataType result_type_ = f32;
    std::int64_t groups_ = 0;
    // Each of these is empty unless it is needed. The arrays of floats also serve for s32.
    std::vector<float> terms_;
    std::vector<std::int64_t> sums_;
    std::vector<float> nans_;
    std::vector<float> results_;
    std::vector<Argument> arguments_;
    Buffers buffers_;
    ThreadPool pool_;
};

}  // namespace

Kernel prepare(const Problem& problem, const Reduction& /*operation*/) {
    if (problem.elements() == 0) return {"rvv:reduction", [](const Buffers&) {}};
    const auto whole = [](const Problem& part) {
        return reduction::kernel_of<Passes>("rvv:reduction", part);
    };
    // Slices keep a copy of src in the cache, and spare threads the merging of their totals.
    const bool slices = problem.threads > 1 || !direct_method(problem).exists();
    const reduction::Slicing slicing{group_of(problem), reduction::lanes_across()};
    return with_zeroed_padding(
        problem, slices ? sliced_kernel(problem, slicing, whole) : whole(problem), zero_rows);
}

}  // namespace benchrvv::rvv
