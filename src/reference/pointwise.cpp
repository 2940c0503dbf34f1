#include "reference/pointwise.hpp"

#include <memory>

#include "reference/allowance.hpp"
#include "reference/bounds.hpp"
#include "reference/dropout.hpp"
#include "reference/post_ops.hpp"
#include "reference/quantization.hpp"
#include "reference/storage.hpp"
#include "reference/tier.hpp"

namespace benchrvv::reference {

Pointwise::Pointwise(const Problem& problem, Formula formula, const Request& request)
    : problem_(problem),
      formula_(std::move(formula)),
      request_(request),
      output_(problem.tensors[problem.main_output()]),
      approximation_(last_approximation(problem, formula_).stored_as(output_.type)),
      indices_(logical_indices(output_)) {
    for (const Argument argument : problem.arguments()) {
        if (!problem.reads(argument)) continue;
        const Tensor& tensor = problem.tensors[argument];
        inputs_.push_back({argument, Locator(tensor, output_), input_bits_});
        input_bits_ += 8 * static_cast<int>(size_of(tensor.type));
    }
}

void Pointwise::emit(const Box& box) {
    piece_.box = box;
    piece_.find_extremes = nullptr;
    piece_.approximation = {};
    if (problem_.dropout.probability > 0) decide_dropout();
    table_.empty() ? compute_box() : look_up_box();
    piece_.argument = problem_.main_output();
    piece_.signed_zeros = formula_.is_copy;
    piece_.find_extremes = formula_.find_extremes;
    const bool ends_fast = problem_.precision == Tier::fast && problem_.post_op_count == 0 &&
                           problem_.quantization(Argument::dst).is_identity();
    piece_.approximation = ends_fast ? fast_approximation(output_.type) : approximation_;
    request_.consume(piece_);
}

Pointwise::Input& Pointwise::input(Argument argument) {
    return *std::ranges::find(inputs_, argument, &Input::argument);
}

void Pointwise::decide_dropout() {
    const std::int64_t first = indices_.first(piece_.box);
    const auto distances = indices_.distances(piece_.box);
    for (std::size_t index = 0; index < distances.size(); ++index) {
        kept_[index] = survives(problem_.dropout, first + distances[index]) ? 1 : 0;
    }
    if (!problem_.has(Argument::dropout_mask)) return;
    piece_.argument = Argument::dropout_mask;
    for (auto* part : {&piece_.exact, &piece_.low, &piece_.high}) {
        std::copy_n(kept_.begin(), distances.size(), part->begin());
    }
    request_.consume(piece_);
}

void Pointwise::compute(const Inputs::Source& source, std::int64_t count) {
    Inputs inputs(problem_, source, count, arrays_);
    const Values values = formula_.compute(inputs);
    if (problem_.dropout.probability > 0) apply_dropout(problem_.dropout, kept_, values);
    apply_post_ops(problem_, request_.contract, inputs, values);
    quantize(problem_, inputs, values);
    if (size_of(output_.type) == 2 && approximation_.ulp > 0) {
        const Format format = format_of(output_.type);
        for (Value& value : values) {
            // A step that is exact in f32, such as a limit of zero, stays exact.
            if (!value.is_point()) value.admit(widened(exactly(value.exact), 1, format));
        }
    }
    write_bounds(values, output_.type, request_.any_ties, piece_);
}

void Pointwise::compute_box() {
    const Box& box = piece_.box;
    const auto source = [&](Argument argument, DataType type, PerElement<double>& numbers) {
        Locator& locator = input(argument).locator;
        if (type == locator.tensor().type) {
            load(locator, box, request_.inputs[argument], numbers);
        } else {
            load(locator, box, request_.inputs[argument], bits_);
            std::transform(bits_.begin(), bits_.begin() + box.size(), numbers.begin(),
                           [&](std::uint32_t bits) { return decode(type, bits); });
        }
    };
    compute(source, box.size());
}

void Pointwise::tabulate_if_cheaper() {
    if (problem_.dropout.probability > 0 || input_bits_ > 16) return;
    const int entries = 1 << input_bits_;
    if (output_.elements() < std::int64_t{2} * entries) return;
    const int count = std::min(entries, 256);
    table_.reserve(entries);
    for (int start = 0; start < entries; start += count) {
        const auto source = [&](Argument argument, DataType type, PerElement<double>& numbers) {
            const int shift = input(argument).shift;
            for (int index = 0; index < count; ++index) {
                numbers[index] = decode(type, (start + index) >> shift);
            }
        };
        compute(source, count);
        for (int index = 0; index < count; ++index) {
            table_.push_back(
                {piece_.exact[index], piece_.low[index], piece_.high[index], piece_.or_nan[index]});
        }
    }
}

void Pointwise::look_up_box() {
    const std::int64_t count = piece_.box.size();
    std::fill_n(keys_.begin(), count, 0);
    for (Input& from : inputs_) {
        load(from.locator, piece_.box, request_.inputs[from.argument], bits_);
        const int shift = from.shift;
        for (std::int64_t index = 0; index < count; ++index) keys_[index] |= bits_[index] << shift;
    }
    const TableEntry* const table = table_.data();
    for (std::int64_t index = 0; index < count; ++index) {
        const TableEntry entry = table[keys_[index]];
        piece_.exact[index] = entry.exact;
        piece_.low[index] = entry.low;
        piece_.high[index] = entry.high;
        piece_.or_nan[index] = entry.or_nan;
    }
}

void evaluate_pointwise(const Problem& problem, Formula formula, const Request& request) {
    const auto pointwise = std::make_unique<Pointwise>(problem, std::move(formula), request);
    pointwise->tabulate_if_cheaper();
    for_each_box(whole(problem.tensors[problem.main_output()]),
                 [&](const Box& box) { pointwise->emit(box); });
}

}  // namespace benchrvv::reference
