#include "kernels/recipes/staging.hpp"

#include <algorithm>
#include <memory>

#include "kernels/recipes/post_ops.hpp"
#include "kernels/same_layout.hpp"

namespace benchrvv::rvv {
namespace {

using enum Argument;

// A smaller copy is done before a second thread has started on it.
constexpr std::int64_t least_shared_elements = 4096;

template <SourceScale scale>
void build_copy(Builder& builder) {
    const Value value =
        scale == SourceScale::multiplies_result ? builder.dequantized(src) : builder.argument(src);
    finish(builder, value, builder.problem.post_ops());
    if (builder.steps.empty()) builder.copied(value);
}

Problem copy_problem(const Tensor& from, const Tensor& to, int threads) {
    Problem copy{.operation = Eltwise{EltwiseAlgorithm::linear}};
    copy.add(src, Access::read, from);
    copy.add(dst, Access::write, to);
    copy.threads = to.elements() < least_shared_elements ? 1 : threads;
    return copy;
}

bool serves_ending(Argument argument) {
    return argument == dropout_mask || argument >= post_op_operand(0);
}

/// The parameters as the ending sees them. Its src is the result.
CallParameters of_ending(CallParameters parameters, SourceScale scale) {
    if (scale == SourceScale::left_to_loops) parameters.src_scale = 1;
    parameters.src_zero_point = 0;
    return parameters;
}

Kernel ending_kernel(const Problem& problem, const Tensor& result, SourceScale scale) {
    Problem ending = copy_problem(result, problem.tensors[dst], problem.threads);
    for (const Argument argument : problem.arguments()) {
        if (argument != dst && !serves_ending(argument)) continue;
        ending.add(argument, problem.access[argument], problem.tensors[argument]);
    }
    ending.post_op_list = problem.post_op_list;
    ending.post_op_count = problem.post_op_count;
    ending.dropout = problem.dropout;
    ending.adjustable = problem.adjustable && problem.takes_quantization();
    ending.set(of_ending(problem.parameters(), scale));
    // The eltwise family knows dropout, and its `linear` leaves the result as it is.
    if (problem.dropout.probability > 0) return prepare(ending);
    return pipeline_kernel(ending, scale == SourceScale::multiplies_result
                                       ? build_copy<SourceScale::multiplies_result>
                                       : build_copy<SourceScale::left_to_loops>);
}

void remove_ending(Problem& problem, SourceScale scale) {
    for (const Argument argument : problem.arguments()) {
        if (serves_ending(argument)) problem.access[argument] = Access::none;
    }
    problem.access[dst] = Access::write;
    problem.post_op_count = 0;
    problem.dropout = {};
    const Quantization source =
        scale == SourceScale::left_to_loops ? problem.quantization(src) : Quantization{};
    problem.set({.src_scale = source.scale, .src_zero_point = source.zero_point});
}

bool ends(const Problem& problem, Argument argument, SourceScale scale) {
    return argument == dst && problem.writes(dst) && has_ending(problem, scale);
}

bool needs_staging(const Problem& problem, const Wanted& wanted, SourceScale scale) {
    const Tensor& given = problem.tensors[wanted.argument];
    return problem.has(wanted.argument) &&
           (given.type != wanted.tensor.type || !same_layout(given, wanted.tensor) ||
            ends(problem, wanted.argument, scale));
}

class Stages {
public:
    Stages(const Problem& problem, const std::vector<Wanted>& wanted,
           const reduction::Prepare& prepare, SourceScale scale)
        : scale_(scale) {
        Problem plain = problem;
        for (const auto& [argument, form] : wanted) {
            if (!needs_staging(problem, {argument, form}, scale)) continue;
            const Tensor& given = problem.tensors[argument];
            const Tensor& tensor = plain.tensors[argument] =
                form.has_gaps() ? plain_like(form, form.type) : form;
            buffers_[argument] = scratch_for(plain, argument);
            if (ends(problem, argument, scale)) {
                stores_.push_back({argument, ending_kernel(problem, tensor, scale)});
                remove_ending(plain, scale);
            } else if (problem.writes(argument)) {
                stores_.push_back({argument, copy_kernel(tensor, given, problem.threads)});
            } else {
                loads_.push_back({argument, copy_kernel(given, tensor, problem.threads)});
            }
        }
        for (const Argument argument : problem.arguments()) {
            if (buffers_[argument] == nullptr) unstaged_.push_back(argument);
        }
        const auto* const input = buffers_[plain.main_input()];
        const auto* const output = buffers_[plain.main_output()];
        if (input != nullptr || output != nullptr) plain.in_place = input == output;
        loops_ = prepare(plain);
    }

    [[nodiscard]] const Kernel& loops() const { return loops_; }

    [[nodiscard]] bool adjustable() const {
        const auto adjusts = [](const Stage& store) { return bool{store.kernel.adjust}; };
        return loops_.adjust || std::ranges::any_of(stores_, adjusts);
    }

    void run(const Buffers& given) {
        for (const Argument argument : unstaged_) {
            buffers_[argument] = of_stage_[argument] = given[argument];
        }
        for (const Stage& load : loads_) run(load, given[load.argument], buffers_[load.argument]);
        loops_.run(buffers_);
        for (const Stage& store : stores_) {
            run(store, buffers_[store.argument], given[store.argument]);
        }
    }

    void adjust(const CallParameters& parameters) const {
        if (loops_.adjust) loops_.adjust(parameters);
        for (const Stage& store : stores_) {
            if (store.kernel.adjust) store.kernel.adjust(of_ending(parameters, scale_));
        }
    }

private:
    struct Stage {
        Argument argument;
        Kernel kernel;
    };

    static Kernel copy_kernel(const Tensor& from, const Tensor& to, int threads) {
        return pipeline_kernel(copy_problem(from, to, threads),
                               build_copy<SourceScale::left_to_loops>);
    }

    /// The main output takes the place of the main input if it can, which leaves more of the cache.
    void* scratch_for(const Problem& plain, Argument argument) {
        void* const input = buffers_[plain.main_input()];
        if (argument == plain.main_output() && input != nullptr &&
            plain.tensors[argument] == plain.tensors[plain.main_input()]) {
            return input;
        }
        return scratch_.emplace_back(plain.tensors[argument].bytes() + 1).data();
    }

    void run(const Stage& stage, void* from, void* to) {
        of_stage_[src] = from;
        of_stage_[dst] = to;
        stage.kernel.run(of_stage_);
    }

    SourceScale scale_;
    std::vector<Stage> loads_;
    Kernel loops_;
    std::vector<Stage> stores_;
    std::vector<Argument> unstaged_;
    /// None is empty, so each has an address.
    std::vector<std::vector<std::byte>> scratch_;
    /// What the loops are called with, and what a stage is.
    Buffers buffers_;
    Buffers of_stage_;
};

}  // namespace

bool has_ending(const Problem& problem, SourceScale scale) {
    return problem.post_op_count > 0 || problem.dropout.probability > 0 ||
           may_be_quantized(problem, dst) ||
           (scale == SourceScale::multiplies_result && may_be_quantized(problem, src));
}

DataType float_type_for(DataType type) {
    return is_integer(type) ? DataType::f32 : type;
}

DataType common_float_type(const Problem& problem) {
    const DataType type = problem.tensors[problem.main_input()].type;
    return type == problem.tensors[problem.main_output()].type ? float_type_for(type)
                                                               : DataType::f32;
}

Tensor plain_like(const Tensor& model, DataType type) {
    Tensor order = model;
    order.block_count = 0;
    return make_tensor_like(type, model.shape(), order);
}

Kernel staged_kernel(const Problem& problem, const std::vector<Wanted>& wanted,
                     const reduction::Prepare& prepare, SourceScale scale) {
    const auto is_staged = [&](const Wanted& each) { return needs_staging(problem, each, scale); };
    if (std::ranges::none_of(wanted, is_staged)) return prepare(problem);
    const auto stages = std::make_shared<Stages>(problem, wanted, prepare, scale);
    Kernel kernel = stages->loops();
    if (!kernel) return kernel;
    kernel.run = [stages](const Buffers& buffers) { stages->run(buffers); };
    if (stages->adjustable()) {
        kernel.adjust = [stages](const CallParameters& parameters) { stages->adjust(parameters); };
    }
    return kernel;
}

}  // namespace benchrvv::rvv
