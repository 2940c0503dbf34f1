#include "driver/data/elementwise.hpp"

#include "driver/data/places.hpp"
#include "driver/data/stock.hpp"
#include "driver/data/stretches.hpp"
#include "driver/data/ties.hpp"

namespace benchrvv {
namespace {

/// Each repeat of the stock is turned by another amount, so the data has no period for a wrong
/// index to hide in. All tensors turn alike, which keeps related operands together.
void fill_from_stock(const Tensor& tensor, void* data, const Stock& stock) {
    fill_by_place(tensor, reference::logical_indices(tensor), data,
                  [values = stock.data()](std::uint64_t place) {
                      const std::uint64_t turn = place / stock_capacity * 0x9E3779B97F4A7C15 >> 48;
                      return values[(place + turn) % stock_capacity];
                  });
}

Stock fill_input(const Problem& problem, const Hints& hints, const Draw& draw,
                 const Buffers& inputs, Argument argument, const Stock& subject = {}) {
    Stock stock = make_stock(problem, hints, argument, draw.kind, subject,
                             draw.random.fork(static_cast<std::uint64_t>(argument)));
    fill_from_stock(problem.tensors[argument], inputs[argument], stock);
    return stock;
}

void fill_shuffled(const Problem& problem, const Hints& hints, const Draw& draw,
                   const Buffers& inputs) {
    const Stock subject = problem.reads(hints.subject)
                              ? fill_input(problem, hints, draw, inputs, hints.subject)
                              : Stock();
    for (const Argument argument : problem.arguments()) {
        if (argument == hints.subject || !problem.reads(argument)) continue;
        fill_input(problem, hints, draw, inputs, argument, subject);
    }
}

enum class Set : std::uint8_t { shuffled, stretches, ordinary, ties };

std::vector<Set> sets_of(const Problem& problem, const Hints& hints, const Stretches& stretches) {
    std::vector sets{Set::shuffled};
    sets.insert(sets.end(), stretches.calls(), Set::stretches);
    // A kernel may look at the whole tensor before it takes a shortcut.
    if (!stretches.starts_all_ordinary()) sets.push_back(Set::ordinary);
    if (compares(problem, hints)) sets.push_back(Set::ties);
    return sets;
}

}  // namespace

int elementwise_variants(const Problem& problem, const Hints& hints) {
    return static_cast<int>(sets_of(problem, hints, Stretches(problem, hints)).size());
}

void fill_elementwise(const Problem& problem, const Hints& hints, const Draw& draw,
                      const Buffers& inputs) {
    if (draw.kind != DataKind::hunting) return fill_shuffled(problem, hints, draw, inputs);
    const Stretches stretches(problem, hints);
    switch (sets_of(problem, hints, stretches).at(draw.variant)) {
        case Set::shuffled:
            return fill_shuffled(problem, hints, draw, inputs);
        case Set::stretches:
            return stretches.fill(draw.variant - 1, draw.random, inputs);
        case Set::ordinary:
            return fill_shuffled(problem, hints, {DataKind::ordinary, 0, draw.random}, inputs);
        case Set::ties:
            return fill_with_ties(problem, hints, draw.random, inputs);
    }
}

void fill_subject(const Problem& problem, const Hints& hints, const Draw& draw,
                  const Buffers& inputs) {
    fill_input(problem, hints, draw, inputs, hints.subject);
}

void fill_post_op_inputs(const Problem& problem, const Draw& draw, const Buffers& inputs) {
    for (const Argument argument : problem.arguments()) {
        if (argument >= post_op_operand(0) || problem.access[argument] == Access::read_write) {
            fill_input(problem, {}, draw, inputs, argument);
        }
    }
}

}  // namespace benchrvv
