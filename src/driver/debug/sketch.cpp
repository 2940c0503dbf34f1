#include "driver/debug/sketch.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "driver/check/compare.hpp"
#include "driver/cli/command_line.hpp"
#include "driver/cli/option_table.hpp"
#include "driver/error.hpp"
#include "driver/families/list.hpp"
#include "driver/grammar/contract_text.hpp"
#include "driver/grammar/inline_values.hpp"
#include "driver/grammar/sizes_text.hpp"
#include "driver/grammar/text.hpp"
#include "driver/process/tensor_memory.hpp"
#include "driver/sweep/survey.hpp"

namespace benchrvv::debug {
namespace {

std::optional<Case> parse(const std::vector<std::string>& words, const AddBuffers& add_buffers) {
    try {
        std::optional<Case> parsed = read_command(words, {}).cases()();
        return parsed && parsed->skip_reason.empty() ? add_buffers(*parsed) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::int64_t count_of(const Shape& shape) {
    return std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies());
}

/// The values of the corner of the old tensor that has the new shape. A list that repeats, or
/// whose tensor has changed rank, is only cut short.
void crop(Sketch::Data& data, const Shape& shape, bool keeps_last) {
    const Shape old = std::exchange(data.shape, shape);
    const std::int64_t count = count_of(shape);
    if (std::ssize(data.values) != count_of(old) ||
        !std::ranges::equal(shape, old, std::less_equal())) {
        data.values.resize(std::min(std::ssize(data.values), count));
        return;
    }
    std::vector<double> kept(count);
    for (std::int64_t index = 0; index < count; ++index) {
        std::int64_t source = 0;
        std::int64_t stride = 1;
        std::int64_t rest = index;
        for (std::size_t dimension = shape.size(); dimension-- > 0;) {
            const std::int64_t start = keeps_last ? old[dimension] - shape[dimension] : 0;
            source += (start + rest % shape[dimension]) * stride;
            stride *= old[dimension];
            rest /= shape[dimension];
        }
        kept[index] = data.values[source];
    }
    data.values = std::move(kept);
}

std::string spell(const std::vector<double>& values, DataType type) {
    std::vector<std::string> texts;
    texts.reserve(values.size());
    for (const double value : values) {
        texts.push_back(is_integer(type) || type == DataType::f64
                            ? cli::to_text(value)
                            : cli::to_text(static_cast<float>(value)));
    }
    return cli::join(texts, ",");
}

/// The one that gives an input its values; empty if there is none.
std::string option_for(const cli::Family& family, const Problem& problem, Argument argument) {
    if (problem.custom) {
        const std::string name = problem.name(argument);
        return cli::OptionTable().acts_without_driver(name) ? std::string(cli::values_prefix) + name
                                                            : name;
    }
    const auto axis = std::ranges::find(family.axes(), argument, &cli::Axis::argument);
    return axis == family.axes().end() ? "" : axis->name;
}

}  // namespace

Sketch::Sketch(const Case& test_case, const Options& run, AddBuffers add)
    : family(cli::find_family(test_case.driver)),
      run_words{fmt::format("--threads={}", run.threads)},
      add_buffers(std::move(add)),
      limits(sweep::is_within(run.sizes, test_case.problem) ? run.sizes : SizeLimits()),
      contract(test_case.contract),
      descriptor(test_case.identity.substr(test_case.identity.rfind(' ') + 1)) {
    if (test_case.problem.custom) {
        // The program is built already, and any name will do for it.
        run_words.emplace_back("--backend=built");
        if (!run.sizes.empty()) run_words.push_back("--sizes=" + cli::to_text(run.sizes));
    }
    for (const std::string& word : test_case.words) {
        const cli::Axis* axis = family->axis_of(word);
        if (axis != nullptr && !axis->argument) options.push_back(word);
    }
    for (const InlineValues& given : test_case.values) {
        data[given.argument] = {*given.values, test_case.problem.tensors[given.argument].shape()};
    }
}

void Sketch::pin(const Case& test_case, DataKind kind, std::uint64_t seed, int variant) {
    const Problem& problem = test_case.problem;
    TensorMemory memory;
    fill_inputs(test_case, kind, seed, memory.reserve(problem), variant);
    for (const Argument argument : problem.arguments()) {
        if (!problem.reads(argument) || option_for(*family, problem, argument).empty()) continue;
        data[argument] = {read_values(problem, argument, memory.inputs()[argument]),
                          problem.tensors[argument].shape()};
    }
}

std::optional<Case> Sketch::build() {
    std::vector<std::string> words = run_words;
    words.push_back("--" + family->about().name);
    words.insert(words.end(), options.begin(), options.end());
    for (const auto& [name, value] : cli::options_of(contract))
        words.push_back(fmt::format("--{}={}", name, value));
    words.push_back(descriptor);
    std::optional<Case> bare = parse(words, add_buffers);
    if (!bare || !sweep::is_within(limits, bare->problem)) return std::nullopt;

    const Problem& problem = bare->problem;
    for (auto& [argument, given] : data) crop(given, problem.tensors[argument].shape(), keeps_last);
    std::erase_if(data, [&](const auto& entry) {
        const bool is_input = problem.reads(entry.first) &&
                              !(problem.in_place && entry.first == problem.main_output());
        return !is_input || entry.second.values.empty();
    });
    if (value_count() > most_spelled_values) {
        for (const auto& [argument, given] : data) {
            bare->values.push_back({argument,
                                    std::make_shared<const std::vector<double>>(given.values), true,
                                    problem.name(argument)});
        }
        return bare;
    }
    for (const auto& [argument, given] : data) {
        words.insert(words.end() - 1,
                     fmt::format("--{}={}", option_for(*family, problem, argument),
                                 spell(given.values, problem.tensors[argument].type)));
    }
    return parse(words, add_buffers);
}

std::int64_t Sketch::value_count() const {
    std::int64_t count = 0;
    for (const auto& [argument, given] : data) count += std::ssize(given.values);
    return count;
}

}  // namespace benchrvv::debug
