// The rules of --pool.
// docs/pool.md says what each kind of its data is for.
#include "driver/families/rules.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "driver/data/elementwise.hpp"
#include "driver/data/places.hpp"
#include "driver/data/stock.hpp"
#include "reference/format.hpp"
#include "reference/pool/chunk.hpp"

namespace benchrvv {
namespace {

using reference::infinity;
using Index = std::int64_t;

/// One NaN or huge value decides every window that holds it. So values come in runs of one kind,
/// each long enough to hold whole windows.
enum class Kind : std::uint8_t {
    negative,    ///< a maximum that starts at 0, padding that takes part, a wrong divisor
    mixed,       ///< as in a network
    ties,        ///< few different values, so that taps tie and averages end in a half
    high,        ///< sums that overflow a narrow accumulator
    low,         ///< a maximum that starts too high
    constant,    ///< the roundings of a long sum all go one way
    wide,        ///< every magnitude
    lone_nans,   ///< about one window in two holds a NaN
    infinities,  ///< the same with infinities of either sign
    abyss,       ///< whole windows of -inf
    tiny,        ///< subnormals
};

using Kinds = std::vector<Kind>;

/// Up to here, a set of negative values alone costs little. A larger tensor has so many negative
/// runs that they reach every border.
constexpr Index most_elements_for_negatives = 1 << 16;

const Tensor& input_of(const Problem& problem) {
    return problem.tensors[problem.main_input()];
}

/// In the logical order of the elements.
Index run_length(const Problem& problem) {
    constexpr Index least = 256;
    const Tensor& input = input_of(problem);
    Index plane = 1;
    Index span = 1;
    for (int dimension = input.rank - 1; dimension >= 2; --dimension) {
        const auto& window = std::get<Pooling>(problem.operation).windows.at(dimension - 2);
        span += std::min((window.taps - 1) * window.spacing, input.sizes[dimension] - 1) * plane;
        plane *= input.sizes[dimension];
    }
    return std::min(plane, std::max(2 * span, least));
}

/// The kinds that the runs of each set take in turn. A NaN may send a kernel down another path, so
/// the finite kinds have sets of their own.
std::vector<Kinds> sets_of(const Problem& problem) {
    using enum Kind;
    const Tensor& input = input_of(problem);
    const Index runs =
        std::max<Index>(std::min(input.elements(), stock_capacity) / run_length(problem), 1);
    std::vector<Kinds> sets;
    const auto deal = [&](const Kinds& kinds) {
        for (Index first = 0; first < std::ssize(kinds); first += runs) {
            sets.emplace_back(kinds.begin() + first,
                              kinds.begin() + std::min(first + runs, std::ssize(kinds)));
        }
    };
    deal({mixed, negative, ties, high, low, constant, wide});
    if (!is_integer(input.type)) deal({lone_nans, infinities, abyss, tiny});
    if (sets.size() < 2 || (runs > 1 && input.elements() <= most_elements_for_negatives)) {
        sets.push_back({negative});
    }
    return sets;
}

/// Draws the values of one set, in their logical order.
class Runs {
public:
    Runs(const Problem& problem, Kinds kinds)
        : kinds_(std::move(kinds)),
          length_(run_length(problem)),
          type_(input_of(problem).type),
          format_(reference::format_of(type_)) {
        const auto& pool = std::get<Pooling>(problem.operation);
        const bool adds = pool.algorithm != PoolAlgorithm::max || problem.is_backward();
        const auto taps = static_cast<double>(pool.taps());
        largest_ = std::min(format_.highest, reference::single.highest / (adds ? 2 * taps : 1));
        gap_ = static_cast<int>(
            std::min({problem.is_backward() ? 16 : 2 * pool.taps(), length_, stock_capacity}));
    }

    double operator()(Random& random) {
        if (left_ == 0) {
            left_ = length_;
            kind_ = kinds_[runs_++ % kinds_.size()];
            level_ = ordinary(random);
            until_special_ = random.below(gap_);
        }
        --left_;
        return draw(random);
    }

private:
    double ordinary(Random& random) const {
        return is_integer(type_) ? random.integer(1, 127) : random.real(0x1p-6, 8);
    }

    double draw(Random& random) {
        const bool is_unsigned = type_ == DataType::u8;
        const double scale = is_unsigned ? 2 : 1;
        switch (kind_) {
            case Kind::negative:
                return is_unsigned ? 127 + ordinary(random) : -ordinary(random);
            case Kind::mixed:
                return random.either_sign(scale * ordinary(random));
            case Kind::ties:
                // A float sum of these is exact in any order, and shows any term that is lost.
                return is_integer(type_) ? random.integer(-3, 4)
                                         : random.either_sign(random.integer(1, 3));
            case Kind::high:
                return largest_ * std::min(random.real(0.75, 1.02), 1.0);
            case Kind::low:
                if (is_unsigned) return random.one_in(gap_) ? 1 : 0;
                return std::max(format_.lowest, -largest_ * random.real(0.98, 1.5));
            case Kind::constant:
                return level_;
            case Kind::wide:
                return random.either_sign(is_integer(type_)
                                              ? random.magnitude(0, size_of(type_) == 1 ? 7 : 31)
                                              : random.magnitude(-14, 15));
            case Kind::abyss:
                return random.one_in(4 * gap_) ? format_.lowest : -infinity;
            case Kind::tiny:
                return format_.smallest * random.integer(-100, 100);
            case Kind::lone_nans:
            case Kind::infinities:
                break;
        }
        if (until_special_-- > 0) return random.either_sign(ordinary(random));
        until_special_ = random.below(2 * std::uint64_t(gap_));
        return kind_ == Kind::lone_nans ? reference::not_a_number : random.either_sign(infinity);
    }

    Kinds kinds_;
    Index length_;
    DataType type_;
    reference::Format format_;
    /// The largest size with which no sum overflows f32.
    double largest_;
    /// The mean distance between special values.
    int gap_;

    std::size_t runs_ = 0;
    Index left_ = 0;
    Kind kind_ = Kind::mixed;
    double level_ = 0;
    int until_special_ = 0;
};

/// Whole numbers, which benchdnn keeps positive where they are averaged.
auto tame_values(const Problem& problem) {
    const DataType type = input_of(problem).type;
    const int high = size_of(type) == 4 ? 2048 : size_of(type) == 2 ? 32 : 127;
    const bool averages = std::get<Pooling>(problem.operation).algorithm != PoolAlgorithm::max;
    return [low = averages ? 0 : -high, high](Random& random) { return random.integer(low, high); };
}

/// Each output names one of its taps that lie in the image, as after a forward pass.
void fill_workspace(const Problem& problem, const Random& random, void* data) {
    const Tensor& marks = problem.tensors[Argument::workspace];
    const Tensor& image = problem.tensors[Argument::diff_src];
    const auto& pool = std::get<Pooling>(problem.operation);
    fill_by_place(marks, reference::logical_indices(marks), data, [&](Index place) {
        Random own = random.fork(place);
        Index number = 0;
        Index taps_within = 1;
        for (int dimension = marks.rank - 1; dimension >= 2; --dimension) {
            const Pooling::Window& window = pool.windows[dimension - 2];
            const auto [first, end] = reference::taps_inside(window, place % marks.sizes[dimension],
                                                             image.sizes[dimension]);
            if (first == end) return 0U;
            number += (first + own.below(end - first)) * taps_within;
            taps_within *= window.taps;
            place /= marks.sizes[dimension];
        }
        return static_cast<std::uint32_t>(number);
    });
}

class PoolRules final : public Rules {
public:
    [[nodiscard]] std::int64_t work(const Problem& problem) const override {
        return std::max(problem.tensors[problem.main_input()].elements(), problem.elements());
    }

    /// The main input loses what the main output does, so that the padding at the far end does not
    /// grow.
    [[nodiscard]] Problem cropped(const Problem& problem, int dimension,
                                  std::int64_t size) const override {
        Problem part = Rules::cropped(problem, dimension, size);
        if (dimension < 2) return part;
        const auto stride = std::get<Pooling>(problem.operation).windows.at(dimension - 2).stride;
        const std::int64_t lost = std::max<std::int64_t>(
            problem.tensors[problem.main_output()].sizes[dimension] - size, 0);
        const Argument input = problem.main_input();
        const std::int64_t left =
            problem.tensors[input].sizes[dimension] -
            (problem.is_backward() ? (lost + stride - 1) / stride : lost * stride);
        const Problem other = Rules::cropped(problem, dimension, std::max<std::int64_t>(left, 1));
        part.tensors[input] = other.tensors[input];
        if (problem.reads(Argument::workspace)) {
            part.tensors[Argument::workspace] = other.tensors[Argument::workspace];
        }
        return part;
    }

    [[nodiscard]] int hunting_variants(const Problem& problem) const override {
        return static_cast<int>(sets_of(problem).size());
    }

    void fill(const Problem& problem, const Draw& draw, const Buffers& inputs) const override {
        Hints hints{.subject = problem.main_input(), .tame = tame_values(problem)};
        if (draw.kind == DataKind::hunting)
            hints.tame = Runs(problem, sets_of(problem).at(draw.variant));
        // The hints' own way of drawing is used for tame data only.
        const DataKind kind = draw.kind == DataKind::ordinary ? draw.kind : DataKind::tame;
        fill_subject(problem, hints, {kind, 0, draw.random}, inputs);
        fill_post_op_inputs(problem, draw, inputs);
        if (problem.reads(Argument::workspace)) {
            fill_workspace(problem, draw.random, inputs[Argument::workspace]);
        }
    }

    [[nodiscard]] bool holds_numbers(Argument output) const override {
        return output != Argument::workspace && Rules::holds_numbers(output);
    }

    [[nodiscard]] Threshold benchdnn_threshold(const Problem& problem,
                                               Argument output) const override {
        if (std::get<Pooling>(problem.operation).algorithm == PoolAlgorithm::max) return {};
        return {.relative = 10 * reference::format_of(problem.tensors[output].type).epsilon};
    }
};

}  // namespace

const Rules& pool_rules() {
    static const PoolRules rules;
    return rules;
}

}  // namespace benchrvv
