#include "driver/run/custom_cases.hpp"

#include <algorithm>
#include <stdexcept>

#include "driver/check/range.hpp"
#include "driver/check/sensitivity.hpp"
#include "driver/check/user_oracle.hpp"
#include "driver/error.hpp"
#include "driver/grammar/inline_values.hpp"
#include "driver/grammar/text.hpp"

namespace benchrvv {
namespace {

/// Gives each input its range, with ends that its type holds. `--range` is for the floats without
/// a range of their own, or for the integers if there are no floats.
std::string settle_ranges(Problem& problem, const std::optional<InputRange>& general) {
    const bool has_floats = std::ranges::any_of(problem.arguments(), [&](Argument argument) {
        return problem.reads(argument) && !is_integer(problem.tensors[argument].type);
    });
    for (std::size_t index = 0; index < Custom::max_buffers; ++index) {
        const Argument argument = custom_buffer(index);
        const Tensor& tensor = problem.tensors[argument];
        Custom::Buffer& buffer = problem.custom_part().buffers.at(index);
        const bool takes_general = general && is_integer(tensor.type) != has_floats;
        if (!problem.reads(argument) || tensor.elements() == 0 ||
            (!buffer.has_range && !takes_general))
            continue;
        const InputRange wanted = buffer.has_range ? InputRange{buffer.low, buffer.high} : *general;
        const std::optional<InputRange> range = range_in(tensor.type, wanted);
        if (!range)
            return fmt::format("{} has no value in the range {}:{}", problem.name(argument),
                               wanted.low, wanted.high);
        buffer.has_range = true;
        buffer.low = range->low;
        buffer.high = range->high;
    }
    return "";
}

void place_inline_values(Case& test_case) {
    const Problem& problem = test_case.problem;
    std::vector<std::string> names;
    std::vector<Argument> inputs = problem.arguments();
    std::erase_if(inputs, [&](Argument argument) { return !problem.reads(argument); });
    names.reserve(inputs.size());
    for (const Argument argument : inputs) names.push_back(problem.name(argument));
    for (InlineValues& given : test_case.values) {
        const auto found = std::ranges::find(names, given.name);
        if (found == names.end()) {
            throw InputError(
                fmt::format("--{}: this is no option, and no input of the kernel, which has {}",
                            given.name, cli::join(names, ", ")));
        }
        given.argument = inputs[found - names.begin()];
        try {
            cli::require_fit({.values = given.values}, problem.tensors[given.argument], given.name);
        } catch (const std::invalid_argument& error) {
            throw InputError(error.what());
        }
    }
}

class Completion {
public:
    Completion(UserReference& reference,
               const std::function<std::string(const Case&)>& reason_to_skip)
        : reference_(reference), reason_to_skip_(reason_to_skip) {}

    void add(Case test_case, const Trial& trial) {
        Problem& problem = test_case.problem;
        if (reference_.has_hung())
            return trial.result.skip("the reference hung in an earlier case");
        std::string obstacle = trial.backend.lay_out(problem);
        if (obstacle.empty()) obstacle = settle_ranges(problem, test_case.contract.range);
        if (obstacle.empty()) obstacle = reason_to_skip_(test_case);
        if (!obstacle.empty()) return trial.result.skip(obstacle);
        place_inline_values(test_case);

        const Target& target = *trial.result.target;
        RunReference run = reference_.prepare(target, problem, trial.backend.timeout());
        BufferCopies sample = run(generated_inputs(test_case, DataKind::ordinary, 0), {}).outputs;
        for (std::size_t index = 0; index < Custom::max_buffers; ++index)
            problem.custom_part().buffers.at(index).is_updated =
                std::ranges::count(reference_.updated(target), custom_buffer(index)) > 0;
        for (std::size_t index = 0; index < shared_.size(); ++index) {
            if (shared_[index].test_case.problem == problem &&
                (samples_[index] == sample || has_counterpart(shared_[index], target)))
                return shared_[index].trials.push_back(trial);
        }
        test_case.oracle = user_oracle(test_case, std::move(run));
        shared_.push_back({std::move(test_case), {trial}});
        samples_.push_back(std::move(sample));
    }

    std::deque<SharedCase> finish() { return std::move(shared_); }

private:
    /// Two revisions are timed together, so the older is held against the newer one's reference.
    static bool has_counterpart(const SharedCase& shared, const Target& target) {
        return target.is_former && std::ranges::any_of(shared.trials, [&](const Trial& trial) {
                   return trial.result.backend == target.backend &&
                          trial.result.target->vlen == target.vlen;
               });
    }

    UserReference& reference_;
    const std::function<std::string(const Case&)>& reason_to_skip_;
    std::deque<SharedCase> shared_;
    /// For each of those, what its reference gave.
    std::vector<BufferCopies> samples_;
};

}  // namespace

std::deque<SharedCase> complete_custom_case(
    const Case& test_case, std::span<const Trial> trials, UserReference& reference,
    const std::function<std::string(const Case&)>& reason_to_skip) {
    Completion completion(reference, reason_to_skip);
    for (const Trial& trial : trials) trial.attempt([&] { completion.add(test_case, trial); });
    return completion.finish();
}

}  // namespace benchrvv
