// Runs a formula over a problem's tensors: box by box, or once for each possible input.
#include <memory>
#include <vector>

#include "reference/formula.hpp"
#include "reference/storage.hpp"

namespace benchrvv::reference {
namespace {

struct Input {
    Argument argument;
    Locator locator;
    const void* data;
    /// Where its bits lie in the number that joins the bits of all inputs.
    int shift;
};

struct TableEntry {
    double exact;
    double low;
    double high;
    bool or_nan;
};

class Evaluation {
public:
    Evaluation(const Problem& problem, const Buffers& buffers, const Consumer& consume)
        : problem_(problem), consume_(consume), formula_(problem) {
        for (const Argument argument : problem.arguments()) {
            if (!problem.reads(argument)) continue;
            const Tensor& tensor = problem.tensors[argument];
            inputs_.push_back({argument, Locator(tensor), buffers[argument], input_bits_});
            input_bits_ += 8 * static_cast<int>(size_of(tensor.type));
        }
    }

    void run() {
        const Tensor& output = problem_.tensors[problem_.main_output()];
        const bool drops = problem_.dropout.probability > 0;
        if (!drops && input_bits_ <= 16 && output.elements() >= std::int64_t{2} << input_bits_) {
            tabulate();
        }
        Locator indices(logical_indices(output));
        const bool is_copy = formula_.is_copy();
        for_each_box(whole(output), [&](const Box& box) {
            piece_.box = box;
            if (drops) decide_dropout(indices);
            table_.empty() ? compute() : look_up();
            piece_.argument = problem_.main_output();
            piece_.signed_zeros = is_copy;
            consume_(piece_);
        });
    }

private:
    Input& input(Argument argument) {
        return *std::ranges::find(inputs_, argument, &Input::argument);
    }

    void decide_dropout(Locator& indices) {
        const std::int64_t first = indices.first(piece_.box);
        const auto distances = indices.distances(piece_.box);
        for (std::size_t index = 0; index < distances.size(); ++index) {
            kept_[index] = survives(problem_.dropout, first + distances[index]) ? 1 : 0;
        }
        if (!problem_.has(Argument::dropout_mask)) return;
        piece_.argument = Argument::dropout_mask;
        for (auto* part : {&piece_.exact, &piece_.low, &piece_.high}) {
            std::copy_n(kept_.begin(), distances.size(), part->begin());
        }
        consume_(piece_);
    }

    void compute() {
        const Box& box = piece_.box;
        const Source source = [&](Argument argument, DataType type, PerElement<double>& numbers) {
            Input& from = input(argument);
            if (type == from.locator.tensor().type) {
                load(from.locator, box, from.data, numbers);
            } else {
                load(from.locator, box, from.data, bits_);
                std::transform(bits_.begin(), bits_.begin() + box.size(), numbers.begin(),
                               [&](std::uint32_t bits) { return decode(type, bits); });
            }
        };
        formula_.compute(source, kept_, box.size(), piece_);
    }

    void tabulate() {
        const int entries = 1 << input_bits_;
        const int count = std::min(entries, 256);
        table_.reserve(entries);
        for (int start = 0; start < entries; start += count) {
            const auto source = [&](Argument argument, DataType type, PerElement<double>& numbers) {
                const int shift = input(argument).shift;
                for (int index = 0; index < count; ++index) {
                    numbers[index] = decode(type, (start + index) >> shift);
                }
            };
            formula_.compute(source, {}, count, piece_);
            for (int index = 0; index < count; ++index) {
                table_.push_back({piece_.exact[index], piece_.low[index], piece_.high[index],
                                  piece_.or_nan[index]});
            }
        }
    }

    void look_up() {
        const std::int64_t count = piece_.box.size();
        std::fill_n(keys_.begin(), count, 0);
        for (Input& from : inputs_) {
            load(from.locator, piece_.box, from.data, bits_);
            const int shift = from.shift;
            for (std::int64_t index = 0; index < count; ++index) {
                keys_[index] |= bits_[index] << shift;
            }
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

    const Problem& problem_;
    const Consumer& consume_;
    Formula formula_;
    std::vector<Input> inputs_;
    int input_bits_ = 0;
    std::vector<TableEntry> table_;
    Piece piece_;
    PerElement<double> kept_;
    PerElement<std::uint32_t> bits_;
    PerElement<std::uint32_t> keys_;
};

}  // namespace

void evaluate_pointwise(const Problem& problem, const Buffers& inputs, const Consumer& consume) {
    std::make_unique<Evaluation>(problem, inputs, consume)->run();
}

}  // namespace benchrvv::reference
