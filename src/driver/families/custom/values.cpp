#include "driver/families/custom/values.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <vector>

#include "reference/format.hpp"
#include "reference/storage.hpp"

namespace benchrvv {

ValueSource::ValueSource(const Problem& problem, Argument argument)
    : type_(problem.tensors[argument].type) {
    const Custom::Buffer declared = problem.declared(argument);
    const reference::Format format = reference::format_of(type_);
    const WideValue usual = holds_integers() ? 255 : 8;
    low_ = holds_integers() ? format.lowest : -usual;
    high_ = holds_integers()
                ? std::ldexp(WideValue{1}, 8 * static_cast<int>(size_of(type_))) - 1 + low_
                : usual;
    if (declared.has_range) {
        low_ = declared.low;
        if (declared.high < format.highest || !holds_integers()) high_ = declared.high;
    }
    usual_low_ = std::max(low_, -usual);
    usual_high_ = std::min(high_, usual);
    // A range of indices is used evenly, and so is one that lies far from 0.
    if (usual_low_ >= usual_high_ || (declared.has_range && holds_integers())) {
        usual_low_ = std::max<WideValue>(low_, format.lowest);
        usual_high_ = std::min<WideValue>(high_, format.highest);
    }
}

WideValue ValueSource::between(WideValue from, WideValue to, Random& random) const {
    if (from > to) return draw(ValueClass::ordinary, random);
    if (!holds_integers()) {
        const WideValue share = random.real(0, 1);
        return std::clamp(from * (1 - share) + to * share, from, to);
    }
    const auto span = static_cast<std::uint64_t>(to - from);
    return from +
           static_cast<WideValue>(span == UINT64_MAX ? random.next() : random.next() % (span + 1));
}

WideValue ValueSource::or_ordinary(WideValue value, Random& random) const {
    return admits(value) ? value : draw(ValueClass::ordinary, random);
}

/// Evenly spread over the binades of the range, down to 2^-12 or to its low end.
WideValue ValueSource::any_magnitude(Random& random) const {
    const reference::Format format = reference::format_of(type_);
    const double largest = std::min(static_cast<double>(std::max(-low_, high_)), format.highest);
    const int top = std::ilogb(std::max(largest, 0x1p-1000)) + 1;
    const int bottom = holds_integers() ? 0
                       : low_ > 0       ? std::ilogb(static_cast<double>(low_))
                                        : std::min(top - 4, -12);
    const double size = random.magnitude(std::max(bottom, -1022), std::max(top, bottom + 1));
    const double value = low_ >= 0 ? size : random.either_sign(size);
    return or_ordinary(holds_integers() ? std::trunc(value) : size > largest ? 0 : value, random);
}

WideValue ValueSource::mixed(Random& random) const {
    const int share = random.below(16);
    if (share < (holds_integers() ? 3 : 1)) return draw(ValueClass::special, random);
    if (share < 4) return any_magnitude(random);
    if (share < 6) return draw(ValueClass::ties, random);
    if (holds_integers()) return between(low_, high_, random);
    if (share > 7) return draw(ValueClass::ordinary, random);
    if (share == 7 && std::isfinite(high_ - low_)) return between(low_, high_, random);
    // With 9 or 12 bits, half of these are ties for a conversion to bf16 or f16.
    int exponent = 0;
    const WideValue fraction = std::frexp(draw(ValueClass::ordinary, random), &exponent);
    const int bits = random.one_in(2) ? 9 : 12;
    return or_ordinary(std::ldexp(std::round(std::ldexp(fraction, bits)), exponent - bits), random);
}

WideValue ValueSource::draw(ValueClass kind, Random& random) const {
    const WideValue least = holds_integers() ? 1 : 0;
    switch (kind) {
        case ValueClass::ordinary:
            return between(usual_low_, usual_high_, random);
        case ValueClass::mixed:
            return mixed(random);
        case ValueClass::whole: {
            const WideValue value = random.either_sign(random.integer(1, 2));
            return or_ordinary(admits(value) ? value : -value, random);
        }
        case ValueClass::positive:
            return between(std::max(usual_low_, least), usual_high_, random);
        case ValueClass::negative:
            return between(usual_low_, std::min(usual_high_, -least), random);
        case ValueClass::zero:
            return or_ordinary(0, random);
        case ValueClass::small: {
            const WideValue middle = (usual_low_ + usual_high_) / 2;
            const WideValue value = middle + (draw(ValueClass::ordinary, random) - middle) / 8;
            return holds_integers() ? std::round(value) : value;
        }
        case ValueClass::ties: {
            if (!holds_integers())
                return or_ordinary(std::round(2 * draw(ValueClass::ordinary, random)) / 2, random);
            const WideValue power = std::ldexp(WideValue{1}, random.below(8 * size_of(type_)));
            return or_ordinary(random.sign() * power + random.integer(-1, 1), random);
        }
        case ValueClass::special:
            return or_ordinary(random.pick(std::array<WideValue, 8>{0, -0.0, 1, -1, low_, high_,
                                                                    low_ + least, high_ - least}),
                               random);
        case ValueClass::highest:
            return high_;
        case ValueClass::lowest:
            return low_;
    }
    return 0;
}

void ValueSource::store(std::span<const WideValue> values, void* data) const {
    if (!holds_integers())
        return reference::store(type_, data, std::vector<double>(values.begin(), values.end()));
    auto* bytes = static_cast<std::byte*>(data);
    for (const WideValue value : values) {
        const std::uint64_t bits =
            value < 0 ? static_cast<std::int64_t>(value) : static_cast<std::uint64_t>(value);
        std::memcpy(bytes, &bits, size_of(type_));
        bytes += size_of(type_);
    }
}

}  // namespace benchrvv
