// A quicker walk for rows that are each a whole group: four of them abreast. An in-order core then
// has other work while it waits for a load or for a reduction instruction.
#pragma once

#include "kernels/rvv/reduction/loops.hpp"

namespace benchrvv::rvv::reduction_family {

inline constexpr std::int64_t rows_abreast = 4;

/// A second accumulator is there to find NaN.
template <class Step>
inline constexpr bool finds_nan = reduction::accumulator_count<Step> > 1;

/// `Step` is a step of the engine on f32, with `take(v, partial, x)` for its first accumulator.
template <class Step, int lmul>
class Abreast {
public:
    static void run(const reduction::Block& block, const std::int64_t* offsets,
                    const reduction::Operands& operands, const reduction::Results& results) {
        using namespace reduction;
        const Rows rows{Step(operands).src + offsets[Panel::input],
                        block.layer_pitches[Panel::input], block.width};
        const std::int64_t count = block.layers;
        auto products = splat(Strip::all(), 0.0F);
        auto others = products;
        // Two sums halve the chain of dependent products, where there are registers for them.
        auto& second = lmul < 4 ? others : products;
        if (finds_nan<Step> && count < rows_abreast) {
            in_quarters(rows, count, static_cast<float*>(results[0]), products, second);
        } else {
            in_fours(rows, count, static_cast<float*>(results[0]), products, second);
        }
        if constexpr (finds_nan<Step>) {
            if (any(Strip::all(), not_equal(Strip::all(), products, products)) ||
                any(Strip::all(), not_equal(Strip::all(), second, second))) {
                return run_block<Along<Step, Step::lmul, RowLength::any>>(block, offsets, operands,
                                                                          results);
            }
            auto* const nans = static_cast<float*>(results[1]);
            for_each_strip<lmul>(count, [nans](auto v, std::int64_t row) BENCHRVV_LAMBDA {
                store_raw(v, nans + row, splat(v, 0.0F));
            });
        }
    }

private:
    using Strip = Lanes<lmul>;
    using Accumulator = reduction::AccumulatorOf<Step, 0>;

    struct Rows {
        const float* start;
        std::int64_t pitch;
        std::int64_t width;
    };

    /// The last four may take some rows again.
    BENCHRVV_INLINE static void in_fours(Rows rows, std::int64_t count, float* results,
                                         auto&... products) {
        for (std::int64_t done = 0; done < count; done += rows_abreast) {
            const std::int64_t row = std::min(done, count - rows_abreast);
            const auto finish = [&](Strip v, auto... partials)
                                    BENCHRVV_LAMBDA { store(results + row, fold(v, partials)...); };
            reduce({rows.start + row * rows.pitch, rows.pitch, rows.width}, finish, products...);
        }
    }

    /// An extreme does not mind that the quarters of a row overlap.
    BENCHRVV_INLINE static void in_quarters(Rows rows, std::int64_t count, float* results,
                                            auto&... products) {
        const std::int64_t pitch = rows.width / rows_abreast;
        const std::int64_t width = rows.width - pitch * (rows_abreast - 1);
        for (std::int64_t row = 0; row < count; ++row) {
            const auto finish = [&](Strip v, auto all, auto... rest) BENCHRVV_LAMBDA {
                ((all = Accumulator::combine(v, all, rest)), ...);
                store(results + row, fold(v, all));
            };
            reduce({rows.start + row * rows.pitch, pitch, width}, finish, products...);
        }
    }

    /// Calls `finish(v, partials...)` for four rows.
    BENCHRVV_INLINE static void reduce(Rows rows, auto finish, auto& products, auto& others) {
        const Strip whole{std::min(static_cast<std::size_t>(rows.width), Strip::capacity())};
        auto a = splat(whole, Accumulator::identity);
        auto b = a;
        auto c = a;
        auto d = a;
        const float* from = rows.start;
        const auto take = [&](auto v) BENCHRVV_LAMBDA {
            take_pair(v, from, rows.pitch, a, b, products);
            take_pair(v, from + 2 * rows.pitch, rows.pitch, c, d, others);
            from += v.vl;
        };
        const float* const end = from + rows.width;
        const float* const last_whole = end - whole.vl;
        take(reduction::FirstLanes<lmul>{whole});
        while (from <= last_whole) take(reduction::SteadyLanes<lmul>{whole});
        if (from != end) take(Strip{static_cast<std::size_t>(end - from)});
        finish(whole, a, b, c, d);
    }

    /// One product tests two strips for NaN. Infinities may raise a false alarm, and then the
    /// engine's own loop, which is exact, takes the block again.
    template <class Tag>
    BENCHRVV_INLINE static void take_pair(Tag v, const float* from, std::int64_t pitch, auto& first,
                                          auto& second, [[maybe_unused]] auto& products) {
        const auto x = load_raw(v, from);
        const auto y = load_raw(v, from + pitch);
        Step::take(v, first, x);
        if constexpr (finds_nan<Step>) {
            // `SteadyLanes` occur only in a row of several strips, and there they use every lane.
            constexpr bool is_first = std::is_same_v<Tag, reduction::FirstLanes<lmul>>;
            reduction::add_product_to(std::conditional_t<is_first, Strip, Tag>{v}, products, x, y);
        }
        Step::take(v, second, y);
    }

    BENCHRVV_INLINE static auto fold(Strip v, auto partials) {
        return reduction::fold_lanes<Accumulator>(partials, v.vl);
    }

    BENCHRVV_INLINE static void store(float* to, auto... results) {
        (store_raw(Lanes<1>{1}, to++, results), ...);
    }
};

/// The engine's loops for a step, and this walk where it is quicker.
template <class Step>
reduction::Loops loops_with_rows_abreast() {
    reduction::Loops loops = reduction::loops_of<Step>();
    loops.choose = [](const reduction::Panel& panel) -> reduction::Loop {
        const auto lanes = static_cast<std::int64_t>(Lanes<1>::capacity());
        // A long sum is bound by its loads already, and needs more lanes to stay accurate.
        const bool is_long = panel.width() > 32 * lanes;
        if (panel.walk == reduction::Walk::along && panel.contiguous() && panel.height() == 1) {
            if constexpr (finds_nan<Step>) {
                if (is_long) return Abreast<Step, 4>::run;
            }
            if (!is_long && panel.layers() >= rows_abreast) {
                return panel.width() <= lanes ? Abreast<Step, 1>::run : Abreast<Step, 2>::run;
            }
        }
        return reduction::loops_of<Step>().choose(panel);
    };
    return loops;
}

}  // namespace benchrvv::rvv::reduction_family
