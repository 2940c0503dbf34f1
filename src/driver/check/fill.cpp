#include "driver/check/fill.hpp"

#include "driver/check/range.hpp"
#include "driver/data/places.hpp"
#include "driver/families/rules.hpp"
#include "reference/format.hpp"

namespace benchrvv {
namespace {

using namespace reference;

void fill_inline(const Problem& problem, const InlineValues& given, void* data) {
    const std::vector<double>& values = *given.values;
    if (values.empty() || !problem.reads(given.argument)) return;
    const Tensor& tensor = problem.tensors[given.argument];
    if (problem.custom) {
        std::vector<double> repeated(tensor.elements());
        for (std::size_t place = 0; place < repeated.size(); ++place)
            repeated[place] = values[place % values.size()];
        return store(tensor.type, data, repeated);
    }
    fill_by_place(
        tensor, rules_of(problem).value_order(problem, given.argument), data,
        [&](std::uint64_t place) { return encode(tensor.type, values[place % values.size()]); });
}

void zero_padding(const Tensor& tensor, void* data) {
    static constexpr PerElement<std::uint32_t> zeros{};
    for_each_padding_box(tensor,
                         [&](Locator& padded, const Box& box) { store(padded, box, data, zeros); });
}

}  // namespace

int data_variants(const Problem& problem, DataKind kind) {
    return kind == DataKind::hunting ? rules_of(problem).hunting_variants(problem) : 2;
}

void fill_inputs(const Case& test_case, DataKind kind, std::uint64_t seed, const Buffers& inputs,
                 int variant) {
    const Problem& problem = test_case.problem;
    const Rules& rules = rules_of(problem);
    const Random random(seed, test_case.identity);
    rules.fill(problem, {kind, variant, variant == 0 ? random : random.fork(~variant)}, inputs);
    if (problem.precision == Tier::fast) {
        // The infinities become the ends of the type, which show a wrong limit.
        fold_into_range(problem, {single.lowest, single.highest}, inputs);
    }
    if (const auto& range = test_case.contract.range) fold_into_range(problem, *range, inputs);
    for (const InlineValues& given : test_case.values) {
        fill_inline(problem, given, inputs[given.argument]);
    }
    rules.follow_inline_values(test_case, inputs);
    for (const Argument argument : problem.arguments()) {
        if (problem.reads(argument)) zero_padding(problem.tensors[argument], inputs[argument]);
    }
}

}  // namespace benchrvv
