#include "driver/families/custom/data.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "driver/families/custom/values.hpp"
#include "driver/families/rules.hpp"

namespace benchrvv {
namespace {

enum class DataSet : std::uint8_t {
    shuffled,
    /// Their sums are exact in any order, so one lost term shows.
    whole,
    /// Small values, and the highest one at the end of every array.
    peak_at_end,
    /// Positive floats, and the highest integers: nothing cancels, and narrow sums overflow.
    high,
    /// Small values that are equal in all arrays. The first array has a rare one at two places.
    two_needles,
    stretches,
    low,
    /// As for two needles, but with one, which is often at either end, and with none.
    one_needle,
    no_needle,
    /// The arrays are high and low by turns.
    opposite,
    /// Whole, but for one value in each array that bf16 does not hold. The sums are still exact, so
    /// a cut operand shows where the rounding of a long sum would hide it.
    nearly_whole,
    ordinary,
};

/// A long case gets fewer sets, since the short ones of a sweep have had the others.
std::span<const DataSet> hunting_sets(const Problem& problem) {
    using enum DataSet;
    constexpr std::int64_t most_short_work = 1 << 15;
    static constexpr std::array when_short{shuffled,  whole, peak_at_end, high,      two_needles,
                                           stretches, low,   one_needle,  no_needle, opposite};
    static constexpr std::array when_long{shuffled,    whole,     peak_at_end, high,
                                          two_needles, stretches, nearly_whole};
    if (work_of(problem) > most_short_work) return when_long;
    return when_short;
}

using WideValues = std::vector<WideValue>;

class CustomFiller {
public:
    CustomFiller(const Problem& problem, DataSet set, Random random)
        : problem_(problem), set_(set), random_(random), turn_(random_.below(2)) {}

    /// The scalars come first, since an array may be searched for one of them.
    void fill(const Buffers& inputs) {
        for (const bool are_scalars : {true, false}) {
            for (const Argument argument : problem_.arguments()) {
                const std::int64_t count = problem_.tensors[argument].elements();
                if (!problem_.reads(argument) || count == 0 ||
                    problem_.declared(argument).is_scalar != are_scalars)
                    continue;
                const ValueSource source(problem_, argument);
                source.store(are_scalars ? WideValues{scalar(source)}
                                         : array(source, problem_.tensors[argument]),
                             inputs[argument]);
            }
        }
    }

private:
    WideValue scalar(const ValueSource& source) {
        using enum DataSet;
        const ValueClass kind = set_ == whole || set_ == nearly_whole   ? ValueClass::whole
                                : set_ == stretches || set_ == opposite ? ValueClass::special
                                : set_ == ordinary || !source.holds_integers()
                                    ? ValueClass::ordinary
                                    : ValueClass::mixed;
        return scalars_.emplace_back(source.draw(kind, random_));
    }

    WideValues drawn(const ValueSource& source, ValueClass kind, std::int64_t count) {
        WideValues values(count);
        for (WideValue& value : values) value = source.draw(kind, random_);
        return values;
    }

    WideValues array(const ValueSource& source, const Tensor& tensor) {
        const std::int64_t count = tensor.elements();
        const ValueClass high =
            source.holds_integers() ? ValueClass::highest : ValueClass::positive;
        const ValueClass low = source.holds_integers() ? ValueClass::lowest : ValueClass::negative;
        switch (set_) {
            case DataSet::shuffled:
                return like_the_first(source, drawn(source, ValueClass::mixed, count), 16);
            case DataSet::whole:
                return drawn(source, ValueClass::whole, count);
            case DataSet::nearly_whole: {
                WideValues values = drawn(source, ValueClass::whole, count);
                // Each array has another value, so that their fractions do not cancel.
                const WideValue fine = 1 + (2 * ++turn_ + 1) * fine_step;
                if (!source.holds_integers() && source.admits(fine))
                    values[random_.next() % count] = fine;
                return values;
            }
            case DataSet::peak_at_end: {
                WideValues values = drawn(source, ValueClass::small, count);
                values.back() = source.draw(ValueClass::highest, random_);
                return values;
            }
            case DataSet::high:
                return drawn(source, high, count);
            case DataSet::low:
                return drawn(source, low, count);
            case DataSet::opposite:
                return drawn(source, ++turn_ % 2 == 0 ? high : low, count);
            case DataSet::stretches:
                return stretches(source, tensor);
            case DataSet::ordinary:
                return drawn(source, ValueClass::ordinary, count);
            default:
                return haystack(source, count);
        }
    }

    /// Makes one value in `rarity` equal to that of the first array, if that is as long.
    WideValues like_the_first(const ValueSource& source, WideValues values, int rarity) {
        if (first_.empty()) return first_ = values;
        for (std::size_t index = 0; first_.size() == values.size() && index < values.size();
             ++index) {
            if (source.holds(first_[index]) && random_.one_in(rarity))
                values[index] = first_[index];
        }
        return values;
    }

    /// A scalar input that the array can hold, and that the kernel may therefore look for.
    std::optional<WideValue> sought_in(const ValueSource& source) {
        WideValues fitting = scalars_;
        std::erase_if(fitting, [&](WideValue value) { return !source.holds(value); });
        if (fitting.empty()) return {};
        return random_.pick(fitting);
    }

    /// What else it may look for: 0, or the highest or the lowest value.
    WideValue landmark_of(const ValueSource& source) {
        if (source.admits(0) && random_.one_in(2)) return 0;
        return source.draw(random_.one_in(2) ? ValueClass::highest : ValueClass::lowest, random_);
    }

    WideValues haystack(const ValueSource& source, std::int64_t count) {
        const bool is_first = first_.empty();
        WideValues values = drawn(source, ValueClass::small, count);
        for (WideValue& value : values) {
            while ((value == 0 || std::ranges::count(scalars_, value) > 0) &&
                   source.admits(value + 1))
                ++value;
        }
        values = like_the_first(source, std::move(values), 1);
        if (!is_first || set_ == DataSet::no_needle) return values;
        const std::optional<WideValue> sought = sought_in(source);
        const auto anywhere = [&] { return static_cast<std::int64_t>(random_.next() % count); };
        if (set_ == DataSet::one_needle && sought) {
            // A search that ends early never gets to its later strips.
            values[count - 1 - (random_.one_in(2) ? 0 : anywhere() / 2)] = *sought;
            return values;
        }
        const WideValue needle = sought && !random_.one_in(4) ? *sought : landmark_of(source);
        if (set_ == DataSet::one_needle) {
            values[random_.pick(std::array{std::int64_t{0}, count - 1, anywhere()})] = needle;
            return values;
        }
        values[random_.one_in(4) ? 0 : anywhere()] = needle;
        // A search by magnitude must break this tie too.
        values[anywhere()] = !source.holds_integers() && source.admits(-needle) && random_.one_in(4)
                                 ? -needle
                                 : needle;
        return values;
    }

    /// Runs of one class each, for a kernel that takes a shortcut when a whole strip is alike.
    WideValues stretches(const ValueSource& source, const Tensor& tensor) {
        using enum ValueClass;
        std::array kinds{positive, negative, zero, small, ties, highest, lowest, ordinary};
        random_.shuffle(kinds);
        const std::int64_t length = std::clamp<std::int64_t>(tensor.elements() / 4, 32,
                                                             stretch_bytes / size_of(tensor.type));
        WideValues values(tensor.elements());
        for (std::size_t index = 0; index < values.size(); ++index)
            values[index] = source.draw(kinds.at(index / length % kinds.size()), random_);
        return values;
    }

    const Problem& problem_;
    DataSet set_;
    Random random_;
    int turn_;
    WideValues scalars_;
    /// The first array, without any needle.
    WideValues first_;
};

}  // namespace

int custom_variants(const Problem& problem) {
    return static_cast<int>(hunting_sets(problem).size());
}

void fill_custom(const Problem& problem, const Draw& draw, const Buffers& inputs) {
    const DataSet set =
        draw.kind == DataKind::hunting ? hunting_sets(problem)[draw.variant] : DataSet::ordinary;
    CustomFiller(problem, set, draw.random).fill(inputs);
}

}  // namespace benchrvv
