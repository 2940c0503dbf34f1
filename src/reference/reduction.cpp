#include "reference/reduction.hpp"

#include <utility>

#include "reference/bounds.hpp"
#include "reference/pointwise.hpp"
#include "reference/storage.hpp"

namespace benchrvv::reference {
namespace {

double length_along(const Tensor& tensor, Axes axes) {
    double length = 1;
    for (int dimension = 0; dimension < tensor.rank; ++dimension) {
        if (axes[dimension]) length *= static_cast<double>(tensor.sizes[dimension]);
    }
    return length;
}

/// The bounds of a piece that is not rounded yet, as values for further steps.
Values values_of(const Piece& piece, Values values) {
    for (std::size_t index = 0; index < values.size(); ++index) {
        Value value{piece.exact[index], piece.low[index], piece.high[index], piece.or_nan[index]};
        if (std::isnan(value.low)) value = exactly(not_a_number);
        value.or_nan |= value.low == -infinity && value.high == infinity;
        values[index] = maybe_rounded(value);
    }
    return values;
}

/// Also admits the values of a 16-bit type within one step of a result that has an error.
void allow_one_step(Piece& piece, std::int64_t count, Format format) {
    for_each_index(count, [&piece, format](std::int64_t index) {
        const double exact = piece.exact[index];
        const double low = piece.low[index];
        const double high = piece.high[index];
        const double step = low < high ? format.ulp(exact) : 0;
        const double below = std::max(format.round_up(exact - step), exact > 0 ? 0 : -infinity);
        const double above = std::min(format.round_down(exact + step), exact < 0 ? 0 : infinity);
        piece.low[index] = blend(below < low, below, low);
        piece.high[index] = blend(above > high, above, high);
    });
}

}  // namespace

ReductionPass::ReductionPass(const Problem& given, const Request& request, Argument reduced,
                             Axes axes, std::int64_t parts)
    : problem(given),
      length(length_along(problem.tensors[reduced], axes) / static_cast<double>(parts)),
      contract(request.contract),
      sum_bound(length, contract),
      request_(request),
      reduced_(reduced),
      axes_(axes) {
    for (const Argument argument : problem.arguments()) {
        locators_[argument] = std::make_unique<Locator>(problem.tensors[argument]);
    }
    piece.or_nan.fill(false);
}

ReductionPass::~ReductionPass() = default;

void ReductionPass::run() {
    for_each_group(problem.tensors[reduced_], axes_, [this](const Group& next) { run(next); });
}

void ReductionPass::run(const Group& next) {
    group = next;
    results = group.results.size();
    has_extremes_ = false;
    evaluate_group();
}

void ReductionPass::read(Argument argument, const Box& box, Numbers& into) {
    if (problem.reads(argument)) load(*locators_[argument], box, request_.inputs[argument], into);
}

void ReductionPass::read_column(Argument argument, Numbers& column, double otherwise) {
    std::fill_n(column.begin(), results, otherwise);
    read(argument, group.results, column);
}

bool ReductionPass::read_output(Argument argument, Numbers& column) {
    if (request_.outputs == nullptr || !problem.writes(argument)) return false;
    load(*locators_[argument], group.results, (*request_.outputs)[argument], column);
    return true;
}

void ReductionPass::emit(Piece& finished, Argument argument, const Box& box) {
    finished.argument = argument;
    finished.box = box;
    request_.consume(finished);
}

void ReductionPass::round_and_emit(Argument argument, const Box& box) {
    round_bounds(piece, box.size(), problem.tensors[argument].type, request_.any_ties);
    emit(piece, argument, box);
}

void ReductionPass::emit_column(Argument argument, const Numbers& exact, const Numbers& error) {
    if (!problem.writes(argument)) return;
    for (Index result = 0; result < results; ++result) expect(result, exact[result], error[result]);
    round_and_emit(argument, group.results);
}

void ReductionPass::finish(const Box& box, const Approximation& approximation) {
    if (!has_attributes(problem)) {
        const DataType type = problem.tensors[problem.main_output()].type;
        piece.approximation = approximation.stored_as(type);
        if (approximation.ulp > 0 && size_of(type) == 2) {
            allow_one_step(piece, box.size(), format_of(type));
        }
        return round_and_emit(problem.main_output(), box);
    }
    if (!attributes_) {
        const Formula formula{
            .compute = [this](Inputs& inputs) { return values_of(piece, inputs.blank()); },
            .approximation = approximation,
            .find_extremes = piece.find_extremes};
        attributes_ = std::make_unique<Pointwise>(problem, formula, request_);
    }
    attributes_->emit(box);
}

void ReductionPass::let_extremes_spread() {
    piece.find_extremes = [this](const Box& box, Numbers& extremes) {
        find_extremes(box, extremes);
    };
}

void ReductionPass::find_extremes(const Box& box, Numbers& extremes) {
    if (!std::exchange(has_extremes_, true)) {
        clear(extremes_);
        Numbers values;
        for (const Argument argument : {reduced_, Argument::diff_dst}) {
            if (!problem.reads(argument)) continue;
            for_each_box(group.elements, [&](const Box& part) {
                read(argument, part, values);
                Runs(group, part).accumulate(extremes_, [&](double& extreme, Index at) {
                    extreme = more_extreme(extreme, values[at]);
                });
            });
        }
    }
    Runs(group, box)
        .for_each(
            [&](Index at, double extreme) { extremes[at] = more_extreme(extremes[at], extreme); },
            extremes_);
}

}  // namespace benchrvv::reference
