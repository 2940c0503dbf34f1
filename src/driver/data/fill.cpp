#include "driver/data/fill.hpp"

#include <algorithm>

#include "driver/data/bnorm_data.hpp"
#include "driver/data/forward_pass.hpp"
#include "driver/data/pool.hpp"
#include "driver/data/value_order.hpp"
#include "reference/format.hpp"
#include "reference/loops.hpp"
#include "reference/storage.hpp"

namespace benchrvv {
namespace {

using namespace reference;

/// Gives each element the bits `bits_at(place)`, for its place in the order of inline values.
template <class BitsAt>
void fill_by_place(const Problem& problem, Argument argument, void* data, BitsAt bits_at) {
    Locator memory(problem.tensors[argument]);
    Locator order(value_order(problem, argument));
    PerElement<std::uint32_t> bits;
    for_each_box(whole(memory.tensor()), [&](const Box& box) {
        const std::int64_t first = order.first(box);
        if (order.is_contiguous(box)) {
            for_each_index(box.size(),
                           [=, to = bits.data()](auto at) { to[at] = bits_at(first + at); });
        } else {
            std::ranges::transform(order.distances(box), bits.begin(), [&](std::int64_t distance) {
                return bits_at(first + distance);
            });
        }
        store(memory, box, data, bits);
    });
}

/// Each repeat of the pool is turned by another amount, so the data has no period for a wrong index
/// to hide in. All tensors turn alike, which keeps related operands together.
void fill_from_pool(const Problem& problem, Argument argument, void* data, const Pool& pool) {
    fill_by_place(problem, argument, data, [values = pool.data()](std::uint64_t place) {
        const std::uint64_t turn = place / pool_capacity * 0x9E3779B97F4A7C15 >> 48;
        return values[(place + turn) % pool_capacity];
    });
}

void fill_pointwise(const Problem& problem, DataKind kind, const Random& random,
                    const Buffers& inputs) {
    const auto pool_of = [&](Argument argument, const Pool& subject) {
        Pool pool = make_pool(problem, argument, kind, subject,
                              random.fork(static_cast<std::uint64_t>(argument)));
        fill_from_pool(problem, argument, inputs[argument], pool);
        return pool;
    };
    const Argument first = subject_of(problem);
    const Pool subject = problem.reads(first) ? pool_of(first, {}) : Pool();
    for (const Argument argument : problem.arguments()) {
        if (argument != first && problem.reads(argument)) pool_of(argument, subject);
    }
}

void fill_inline(const Problem& problem, const InlineValues& given, void* data) {
    const std::vector<double>& values = *given.values;
    if (values.empty() || !problem.reads(given.argument)) return;
    const DataType type = problem.tensors[given.argument].type;
    fill_by_place(problem, given.argument, data,
                  [&](std::uint64_t place) { return encode(type, values[place % values.size()]); });
}

void zero_padding(const Tensor& tensor, void* data) {
    static constexpr PerElement<std::uint32_t> zeros{};
    for_each_padding_box(tensor,
                         [&](Locator& padded, const Box& box) { store(padded, box, data, zeros); });
}

}  // namespace

void fill_inputs(const Case& test_case, DataKind kind, std::uint64_t seed, const Buffers& inputs) {
    const Problem& problem = test_case.problem;
    const Random random(seed, test_case.identity);
    const bool is_bnorm = std::holds_alternative<Bnorm>(problem.operation);
    if (is_bnorm) {
        fill_bnorm(problem, kind, random, inputs);
    } else {
        fill_pointwise(problem, kind, random, inputs);
    }
    for (const InlineValues& given : test_case.values) {
        fill_inline(problem, given, inputs[given.argument]);
    }
    if (is_bnorm) derive_from_forward_pass(test_case, inputs);
    for (const Argument argument : problem.arguments()) {
        if (problem.reads(argument)) zero_padding(problem.tensors[argument], inputs[argument]);
    }
}

}  // namespace benchrvv
