#include "driver/check/sensitivity.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "driver/check/fill.hpp"
#include "driver/families/custom/data.hpp"
#include "reference/format.hpp"

namespace benchrvv {
namespace {

bool is_array(const Problem& problem, Argument argument) {
    return !problem.declared(argument).is_scalar;
}

/// Takes one element in each `period` of every array from `other`.
BufferCopies mixed_with(const Problem& problem, BufferCopies inputs, const BufferCopies& other,
                        std::int64_t period, Random& random) {
    for (auto& [argument, bytes] : inputs) {
        const std::int64_t count = problem.tensors[argument].elements();
        const std::int64_t width = size_of(problem.tensors[argument].type);
        for (std::int64_t first = 0; is_array(problem, argument) && first < count;
             first += period) {
            const std::int64_t index = first + static_cast<std::int64_t>(random.next() % period);
            if (index < count)
                std::memcpy(&bytes[index * width], &other.at(argument)[index * width], width);
        }
    }
    return inputs;
}

double share_changed(const std::vector<double>& before, const std::vector<double>& after) {
    double changed = 0;
    for (std::size_t index = 0; index < before.size(); ++index)
        changed += before[index] < after[index] || before[index] > after[index] ? 1 : 0;
    return before.empty() ? 0 : changed / static_cast<double>(before.size());
}

double grain_of(const std::vector<double>& values) {
    double grain = 1;
    for (const double value : values) {
        if (!(std::abs(value) <= 2)) return 0;
        if (value == std::trunc(value)) continue;
        if (grain < 1 || std::fmod(value, fine_step) != 0) return 0;
        grain = fine_step;
    }
    return grain;
}

bool are_scattered(const std::vector<double>& values) {
    const auto count = static_cast<double>(values.size());
    double turns = 0;
    double halves = 0;
    double total = 0;
    double largest = 0;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const double value = values[index];
        turns += index > 0 && value * values[index - 1] < 0 ? 1 : 0;
        halves += 2 * value == std::trunc(2 * value) ? 1 : 0;
        total += std::abs(value);
        largest = std::max(largest, std::abs(value));
    }
    return turns >= 0.4 * count && halves <= count / 2 && largest * count <= 8 * total;
}

}  // namespace

OutputValues output_values(const Problem& problem, const ReferenceResult& result) {
    OutputValues values;
    for (const auto& [argument, bytes] : result.outputs)
        values[argument] = values_of(problem.tensors[argument], bytes.data());
    return values;
}

BufferCopies generated_inputs(const Case& test_case, DataKind kind, int variant) {
    const Problem& problem = test_case.problem;
    BufferCopies inputs;
    Buffers buffers;
    for (const Argument argument : problem.arguments()) {
        if (!problem.reads(argument)) continue;
        inputs[argument].resize(problem.tensors[argument].bytes());
        buffers[argument] = inputs[argument].data();
    }
    fill_inputs(test_case, kind, 0, buffers, variant);
    return inputs;
}

/// When one input in P changes, the share T / P of the results does, if each has T terms. So P
/// grows until few results change.
std::map<Argument, double> count_terms(const Case& test_case, const RunReference& run) {
    const Problem& problem = test_case.problem;
    Random random(0);
    const BufferCopies inputs = generated_inputs(test_case, DataKind::ordinary, 0);
    // The nudge changes inline values too.
    const BufferCopies other =
        nudged(problem, generated_inputs(test_case, DataKind::ordinary, 1), 0.25, random);
    const OutputValues before = output_values(problem, run(inputs, {}));
    double longest = 1;
    double total = 0;
    for (const auto& [argument, bytes] : inputs) {
        const auto count = static_cast<double>(problem.tensors[argument].elements());
        longest = std::max(longest, count);
        total += is_array(problem, argument) ? count : 0;
    }
    std::map<Argument, double> terms;
    for (const auto& [argument, values] : before)
        terms[argument] =
            std::max(1.0, longest / std::max(1.0, static_cast<double>(values.size())));
    bool goes_on =
        std::ranges::any_of(terms, [&](const auto& entry) { return entry.second < longest; });
    for (std::int64_t period = 8; goes_on; period *= 8) {
        const auto step = std::min(period, static_cast<std::int64_t>(longest));
        goes_on = false;
        for (const auto& [argument, after] :
             output_values(problem, run(mixed_with(problem, inputs, other, step, random), {}))) {
            const double share = share_changed(before.at(argument), after);
            terms[argument] =
                std::max(terms[argument], std::min(share * static_cast<double>(step), total));
            goes_on = goes_on || (share > 0.2 && step == period);
        }
    }
    return terms;
}

BufferCopies nudged(const Problem& problem, BufferCopies inputs, double share, Random& random) {
    for (auto& [argument, bytes] : inputs) {
        const Tensor& tensor = problem.tensors[argument];
        if (is_integer(tensor.type)) continue;
        const reference::Format format = reference::format_of(tensor.type);
        const Custom::Buffer declared = problem.declared(argument);
        const auto is_allowed = [&](double value) {
            return std::abs(value) <= format.highest &&
                   (!declared.has_range || (declared.low <= value && value <= declared.high));
        };
        std::vector<double> values = values_of(tensor, bytes.data());
        for (double& value : values) {
            const double step = random.either_sign(share > 0 ? share * value * random.real(0.5, 1.5)
                                                             : format.ulp(value) * random.below(3));
            value += is_allowed(value + step) ? step : is_allowed(value - step) ? -step : 0;
        }
        reference::store(tensor.type, bytes.data(), values);
    }
    return inputs;
}

BufferCopies with_integers_shuffled(const Problem& problem, BufferCopies inputs, Random& random) {
    for (auto& [argument, bytes] : inputs) {
        const Tensor& tensor = problem.tensors[argument];
        const std::int64_t width = size_of(tensor.type);
        for (std::int64_t left = tensor.elements(); is_integer(tensor.type) && left > 1; --left) {
            std::byte* const last = &bytes[(left - 1) * width];
            std::swap_ranges(last, last + width, &bytes[random.next() % left * width]);
        }
    }
    return inputs;
}

DataTraits traits_of(const Problem& problem, const BufferCopies& inputs) {
    DataTraits traits;
    std::size_t longest = 0;
    for (const auto& [argument, bytes] : inputs) {
        const Tensor& tensor = problem.tensors[argument];
        if (is_integer(tensor.type)) {
            traits.has_integer_arrays = traits.has_integer_arrays || tensor.elements() > 1;
            continue;
        }
        const std::vector<double> values = values_of(tensor, bytes.data());
        traits.has_floats = true;
        traits.grain = std::min(traits.grain, grain_of(values));
        if (values.size() < longest) continue;
        traits.is_scattered =
            (values.size() > longest || traits.is_scattered) && are_scattered(values);
        longest = values.size();
    }
    return traits;
}

}  // namespace benchrvv
