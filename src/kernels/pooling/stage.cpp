// One segment of each dimension makes a box, whose results all have the same taps. For each box,
// this tries every axis for the lanes and every loop that fits, and takes the cheapest.
#include "kernels/pooling/stage.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "kernels/pipeline/costs.hpp"
#include "kernels/rounding.hpp"

namespace benchrvv::pooling {
namespace {

using Index = std::int64_t;

// Beside the pipeline's costs.
constexpr auto dense_register = static_cast<Index>(pipeline::costs::dense_register);
constexpr auto dense_access = static_cast<Index>(pipeline::costs::dense_access);
constexpr auto scattered_element = static_cast<Index>(pipeline::costs::scattered_element);
/// Entering a loop, and looking for NaNs at its end.
constexpr Index sweep_cost = 80;
/// Setting the vector length and the pointers.
constexpr Index strip_cost = 10;
/// The wait of a load after a store, and the branch.
constexpr Index result_cost = 6;
/// What the loop for any taps spends on its counters: for each result, and for each tap.
constexpr Index counted_result_cost = 12;
constexpr Index counted_tap_cost = 3;

struct BoxAxis : Steps {
    /// How many steps it may go, into results that a later sweep writes again.
    Index reach = 1;
};

struct Box {
    /// All but its loop and its axes.
    Sweep sweep;
    std::vector<BoxAxis> axes;
    /// One entry for each dimension that has more than one tap.
    std::vector<TapSteps> taps;
    Index tap_count = 1;
};

bool continues(const Steps& inner, Index count, const Steps& outer) {
    return outer.from == inner.from * count && outer.to == inner.to * count;
}

/// A loop that can take a box's taps, and the order in which it wants them.
struct Candidate {
    const Variant* variant;
    std::array<TapSteps, 3> taps;
};

/// Joins taps that follow each other in memory.
std::array<TapSteps, 3> merged(std::span<const TapSteps> taps) {
    std::array<TapSteps, 3> result{};
    std::size_t used = 0;
    for (const TapSteps& outer : taps) {
        TapSteps& inner = result[std::max<std::size_t>(used, 1) - 1];
        if (used > 0 && outer.from == inner.from * inner.count &&
            outer.number == inner.number * inner.count) {
            inner.count *= outer.count;
        } else {
            result[used++] = outer;
        }
    }
    return result;
}

class BoxPlanner {
public:
    BoxPlanner(const Fold& fold, int vlen) : fold_(fold), vlen_(vlen) {}

    void add_to(Stage& stage, const Box& box) {
        box_ = &box;
        find_candidates();
        cost_ = std::numeric_limits<Index>::max();
        if (box.axes.empty()) try_lanes({1, 1, 1}, 0, 0);
        for (std::size_t first = 0; first < box.axes.size(); ++first) {
            BoxAxis lanes = box.axes[first];
            for (std::size_t end = first + 1;; ++end) {
                try_lanes(lanes, first, end);
                if (end == box.axes.size() || !continues(lanes, lanes.reach, box.axes[end])) break;
                lanes.count += (box.axes[end].count - 1) * lanes.reach;
                lanes.reach *= box.axes[end].reach;
            }
        }
        stage.cost += cost_;
        if (!beyond_.empty()) {
            best_.repeat = beyond_.front();
            beyond_.erase(beyond_.begin());
        }
        // Any further axes are written out.
        const std::size_t begin = stage.sweeps.size();
        stage.sweeps.push_back(best_);
        for (const Steps& axis : beyond_) {
            const std::size_t end = stage.sweeps.size();
            for (Index step = 1; step < axis.count; ++step) {
                for (std::size_t index = begin; index < end; ++index) {
                    Sweep sweep = stage.sweeps[index];
                    sweep.from += step * axis.from;
                    sweep.to += step * axis.to;
                    stage.sweeps.push_back(sweep);
                }
            }
        }
    }

private:
    void find_candidates() {
        const std::vector<TapSteps>& taps = box_->taps;
        const TapSteps inner = taps.empty() ? TapSteps{} : taps[0];
        const TapSteps outer = taps.size() < 2 ? TapSteps{} : taps[1];
        const std::array<TapSteps, 3> any = merged(taps);
        candidates_.clear();
        for (const Variant& variant : fold_.variants) {
            const auto [rows, columns, advance, halves] = variant.shape;
            if (rows == 0) {
                candidates_.push_back({&variant, any});
            } else if (taps.size() <= 2) {
                if (rows == inner.count && columns == outer.count && !halves) {
                    candidates_.push_back({&variant, {inner, outer}});
                }
                if (rows == outer.count && columns == inner.count &&
                    (halves ? inner.from == 1 : advance > 0)) {
                    candidates_.push_back({&variant, {outer, inner}});
                }
            }
        }
    }

    /// The lanes stand for the box's axes from `first` up to `end`.
    void try_lanes(const Steps& lanes, std::size_t first, std::size_t end) {
        others_.clear();
        for (std::size_t index = 0; index < box_->axes.size(); ++index) {
            const Steps& axis = box_->axes[index];
            if (index >= first && index < end) continue;
            if (!others_.empty() && continues(others_.back(), others_.back().count, axis)) {
                others_.back().count *= axis.count;
            } else {
                others_.push_back(axis);
            }
        }
        if (others_.empty()) others_.emplace_back();
        for (const Candidate& candidate : candidates_) {
            const TapShape& shape = candidate.variant->shape;
            if (shape.rows > 0 && (lanes.to != 1 || lanes.from != (shape.halves ? 2 : 1))) continue;
            for (std::size_t walk = 0; walk < others_.size(); ++walk) {
                if (shape.advance > 0 &&
                    others_[walk].from != shape.advance * candidate.taps[1].from) {
                    continue;
                }
                const Index cost = cost_of(*candidate.variant, lanes, walk);
                if (cost >= cost_) continue;
                cost_ = cost;
                best_ = box_->sweep;
                best_.loop = candidate.variant->loop;
                best_.taps = candidate.taps;
                best_.lanes = lanes;
                const Index strips = strips_of(*candidate.variant, lanes);
                best_.width = divide_up(lanes.count, strips);
                best_.walk = others_[walk];
                beyond_ = others_;
                beyond_.erase(beyond_.begin() + static_cast<std::ptrdiff_t>(walk));
            }
        }
    }

    [[nodiscard]] Index strips_of(const Variant& variant, const Steps& lanes) const {
        const Index most = variant.shape.results_in(Index{vlen_} / 32 * variant.lmul);
        return divide_up(lanes.count, most);
    }

    [[nodiscard]] Index cost_of(const Variant& variant, const Steps& lanes,
                                std::size_t walk) const {
        const auto [rows, columns, advance, halves] = variant.shape;
        const auto access = [&](DataType type, int lmul, bool is_dense) {
            return is_dense ? std::max(dense_access, dense_register * lmul * size_of(type) / 4)
                            : scattered_element * vlen_ / 32 * lmul;
        };
        const int result_lmul = halves ? variant.lmul / 2 : variant.lmul;
        Index load =
            access(fold_.from, variant.lmul, rows > 0 || lanes.from == 1 || lanes.from == 2);
        // At a stride of 2, twice as much is loaded and then narrowed.
        const Index narrowing = rows == 0 && lanes.from == 2 ? 2 * load : 0;
        load = std::max(load, Index{fold_.weight} * variant.lmul) + narrowing;
        Index result = access(fold_.to, result_lmul, lanes.to == 1) + result_cost;
        if (halves) result += columns * access(fold_.to, variant.lmul, true);
        if (rows == 0) {
            load += counted_tap_cost;
            result += counted_result_cost;
        }
        const Index first_loads = halves ? rows : box_->tap_count;
        const Index loads = advance > 0 ? Index{rows} * advance : first_loads;
        const Index strip = strip_cost + (first_loads - loads) * load +
                            others_[walk].count * (loads * load + result);
        Index cost = strips_of(variant, lanes) * strip;
        bool repeats = false;
        for (std::size_t index = 0; index < others_.size(); ++index) {
            if (index == walk) continue;
            cost *= others_[index].count;
            if (!std::exchange(repeats, true)) cost += sweep_cost;
        }
        if (!repeats) cost += sweep_cost;
        // A walk out of the order of storage must gain something.
        return walk == 0 ? cost : cost + cost / 16;
    }

    const Fold& fold_;
    int vlen_;
    const Box* box_ = nullptr;
    std::vector<Candidate> candidates_;
    std::vector<Steps> others_;

    /// The cheapest so far, and the axes that it has no place for yet.
    Sweep best_{};
    Index cost_ = 0;
    std::vector<Steps> beyond_;
};

/// Makes `box` that of one segment of each dimension.
void describe(Box& box, std::span<const Dimension> dimensions, std::span<const std::size_t> chosen,
              const Method& method) {
    box.axes.clear();
    box.taps.clear();
    box.tap_count = 1;
    Sweep& sweep = box.sweep;
    sweep = {.keeps_ties = method.keeps_ties, .has_wide_marks = method.mark_bytes > 1};
    Index divisor = 1;
    for (std::size_t index = 0; index < dimensions.size(); ++index) {
        const Dimension& dimension = dimensions[index];
        const Segment& segment = dimension.segments[chosen[index]];
        auto [count, source, number] = segment.taps;
        TapSteps taps{count, dimension.source_step * dimension.source_stride,
                      dimension.number_step * dimension.number_unit};
        sweep.from += source * dimension.source_stride;
        sweep.to += segment.first * dimension.result_stride;
        sweep.first_number += number * dimension.number_unit;
        if (taps.from < 0) {
            sweep.from += (count - 1) * std::exchange(taps.from, -taps.from);
            sweep.first_number += (count - 1) * std::exchange(taps.number, -taps.number);
        }
        if (count > 1) box.taps.push_back(taps);
        box.tap_count *= count;
        divisor *= segment.divisor;
        if (segment.count == 1) continue;
        const bool overruns = segment.leads && dimension.results % dimension.period == 0;
        box.axes.push_back({{segment.count, segment.advance * dimension.source_stride,
                             dimension.period * dimension.result_stride},
                            overruns ? dimension.results / dimension.period : segment.count});
    }
    sweep.divisor = static_cast<double>(divisor);
    sweep.reciprocal = 1 / static_cast<float>(divisor);
    sweep.start = box.tap_count == 0 ? method.empty : method.start;
    if (box.tap_count == 0) {
        box.taps = {{.count = 0}};
        sweep.from = 0;
        sweep.first_number = 0;
        for (BoxAxis& axis : box.axes) axis.from = axis.to;
    }
}

}  // namespace

Stage plan_stage(std::span<const Dimension> dimensions, const Fold& fold, const Method& method) {
    Stage stage;
    BoxPlanner planner(fold, method.vlen);
    Box box;
    std::vector<std::size_t> chosen(dimensions.size());
    for (std::size_t carry = 0; carry < dimensions.size();) {
        describe(box, dimensions, chosen, method);
        planner.add_to(stage, box);
        for (carry = 0; carry < dimensions.size(); ++carry) {
            if (++chosen[carry] < dimensions[carry].segments.size()) break;
            chosen[carry] = 0;
        }
    }
    return stage;
}

}  // namespace benchrvv::pooling
