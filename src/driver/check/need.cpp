#include "driver/check/need.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include <fmt/format.h>

namespace benchrvv {
namespace {

using namespace reference;

/// A bound that is larger than this share of a result would pass almost anything.
constexpr double absurd = 0.1;
/// A positive input below this is not ordinary: log and a reciprocal grow without limit there.
constexpr double tiny = 0x1p-20;

/// The nearest number of so many digits that is above the value, by enough that rounding in the
/// check cannot undo it.
double just_above(double value, int digits = 2) {
    if (!std::isfinite(value)) return value;
    value += 1e-9 * std::abs(value);
    const double unit = std::pow(10, std::floor(std::log10(std::abs(value))) + 1 - digits);
    return value == 0 ? 0 : std::stod(fmt::format("{:.2g}", std::ceil(value / unit) * unit));
}

/// Keeps 8 bits, and moves the value towards the ordinary inputs by less than one of them.
double towards_ordinary(double input) {
    constexpr std::uint64_t dropped = (std::uint64_t{1} << 45) - 1;
    const auto bits = std::bit_cast<std::uint64_t>(input);
    return std::bit_cast<double>(input > 0 && input < tiny ? bits | dropped : bits & ~dropped);
}

std::optional<InputRange> overlap(const std::optional<InputRange>& one,
                                  const std::optional<InputRange>& other) {
    if (!one || !other) return one ? one : other;
    return InputRange{std::max(one->low, other->low), std::min(one->high, other->high)};
}

void raise(std::optional<LargestErrors>& bucket, const std::optional<LargestErrors>& other) {
    if (!other) return;
    LargestErrors raised = *other;
    raised.raise(bucket.value_or(raised));
    bucket = raised;
}

LargestErrors largest_in(std::span<const std::optional<LargestErrors>> buckets) {
    LargestErrors all;
    for (const auto& bucket : buckets) all.raise(bucket.value_or(all));
    return all;
}

}  // namespace

LargestErrors LargestErrors::of(const Format& format, double exact, double got) {
    const double distance = std::abs(got - exact);
    return {distance / format.ulp(exact), distance, distance == 0 ? 0 : distance / std::abs(exact)};
}

void LargestErrors::raise(const LargestErrors& other) {
    ulp = std::max(ulp, other.ulp);
    absolute = std::max(absolute, other.absolute);
    relative = std::max(relative, other.relative);
}

void Need::keep(const UserContract& contract, const Acceptance& ours) {
    given_ = covering(given_, contract.acceptance);
    if (!contract.acceptance.has_distance()) ours_ = covering(ours_, ours);
    given_range_ = overlap(given_range_, contract.range);
}

void Need::add(const WrongElement& element) {
    const auto& [format, exact, got, has_distance, input, ordinary_size] = element;
    const bool is_integer = format.epsilon == 0;
    const LargestErrors errors = LargestErrors::of(format, exact, got);
    // In a quantized tensor, about half the range of a byte stands for 1.
    const double share = has_distance
                             ? errors.absolute / std::max(std::abs(exact), is_integer ? 128.0 : 1.0)
                             : infinity;
    // A result that is only a little off needs a bound, whatever else its row holds.
    if (!std::isfinite(input) && share > absurd) {
        specials_ = std::max(specials_, std::isnan(input) ? Specials::nan : Specials::any);
        return;
    }

    const bool is_in_domain = std::isfinite(exact) && !(input > 0 && input < tiny);
    const bool is_ordinary =
        !std::isfinite(input) || (std::abs(input) <= ordinary_size && is_in_domain);
    double& largest = shares_[is_ordinary ? 1 : towards_ordinary(input)];
    largest = std::max(largest, share);
    if (is_ordinary) ordinary_share_ = std::max(ordinary_share_, share);
    if (!has_distance) return;
    if (is_integer) {
        steps_ = std::max(steps_.value_or(0), std::abs(got - format.round_any(exact)));
        return;
    }
    const int bucket = errors.ulp <= 1 ? 0 : std::ilogb(std::nextafter(errors.ulp, 0)) + 1;
    raise(buckets_.at(std::min<std::size_t>(bucket, buckets_.size() - 1)), errors);
    epsilon_ = std::min(epsilon_, format.epsilon);
}

void Need::add(const Need& other) {
    given_ = covering(given_, other.given_);
    ours_ = covering(ours_, other.ours_);
    given_range_ = overlap(given_range_, other.given_range_);
    for (std::size_t index = 0; index < buckets_.size(); ++index)
        raise(buckets_.at(index), other.buckets_.at(index));
    epsilon_ = std::min(epsilon_, other.epsilon_);
    steps_ = std::max(steps_, other.steps_);
    specials_ = std::max(specials_, other.specials_);
    integer_ties_ = integer_ties_ || other.integer_ties_;
    float_ties_ = float_ties_ || other.float_ties_;
    for (const auto& [input, share] : other.shares_)
        shares_[input] = std::max(shares_[input], share);
    ordinary_share_ = std::max(ordinary_share_, other.ordinary_share_);
    is_ruled_out_ = is_ruled_out_ || other.is_ruled_out_;
}

/// Results near zero are often many ulp off and yet very close. So an absolute bound takes over the
/// largest errors in ulp, as long as it is no looser than the bound in ulp is for a result of 1.
Acceptance Need::bounds_for_floats() const {
    const std::span buckets(buckets_);
    const auto absolute_from = [&](std::size_t first) {
        return largest_in(buckets.subspan(first)).absolute;
    };
    // The first bucket that the absolute bound takes over, and the ulp that those before may have.
    std::size_t first = 1;
    double ulp = 1;
    while (first < buckets.size() && absolute_from(first) > ulp * epsilon_) {
        ++first;
        ulp *= 2;
    }

    // One bound is easier to promise than two, unless it is far looser.
    constexpr double much_looser = 16;
    const LargestErrors all = largest_in(buckets);
    if (all.ulp <= much_looser * std::max(ulp, ours_.ulp.value_or(0))) first = buckets.size();
    const double absolute = absolute_from(first);
    if (all.absolute <= 2 * absolute) return {.absolute = just_above(all.absolute)};

    Acceptance bounds;
    const LargestErrors below = largest_in(buckets.first(first));
    // Thousands of ulp say less to a reader than the same error as a share.
    if (below.ulp > 1000 && below.relative <= below.ulp * epsilon_) {
        bounds.relative = just_above(below.relative);
    } else {
        bounds.ulp = just_above(below.ulp);
    }
    if (absolute > 0) bounds.absolute = just_above(absolute);
    return bounds;
}

std::optional<Acceptance> Need::acceptance() const {
    const auto is_absurd = [](const auto& entry) { return entry.second > absurd; };
    if (is_ruled_out_ || std::ranges::any_of(shares_, is_absurd)) return {};
    Acceptance needed = epsilon_ < 1 ? bounds_for_floats() : Acceptance();
    if (needed.absolute > absurd) return {};
    needed.steps = steps_;
    needed.specials = specials_;
    needed.any_ties = (integer_ties_ && !steps_) || (float_ties_ && !(needed.ulp >= 0.5));
    needed = covering(needed, given_);
    return needed.has_distance() ? covering(needed, ours_) : needed;
}

std::optional<InputRange> Need::range(int tried) const {
    if (is_ruled_out_ || ordinary_share_ > absurd) return {};
    // An error below this is better met by a bound, which leaves no input unchecked.
    const double limit = std::min(std::max(64 * ordinary_share_, 1024 * epsilon_), absurd);
    const InputRange given = given_range_.value_or(InputRange{-infinity, infinity});
    const double middle = std::min(std::max(1.0, given.low), given.high);
    // Some errors begin at a threshold, and others grow slowly with the input.
    const int digits = tried < 2 ? 2 : 1;
    InputRange range = given;
    for (const auto& [wrong, share] : shares_) {
        if (share <= limit) continue;
        const double stepped_back = std::min(std::abs(wrong), std::max(std::abs(wrong) / 8, 20.0));
        const double input = tried > 2 ? std::copysign(stepped_back, wrong) : wrong;
        if (input > middle) {
            range.high = std::min(range.high, -just_above(-input, digits));
        } else {
            // Wrong results for ordinary inputs below 0 were outside the function's domain.
            const bool ends_domain = input > -1 && input < smallest_normal;
            range.low =
                std::max(range.low, just_above(ends_domain ? smallest_normal : input, digits));
        }
    }
    if (range.low > middle || range.high < middle) return {};
    if (range.low == given.low && range.high == given.high) return {};
    // A range that is needed anyway can leave out the infinities too.
    if (specials_ != Specials::any) return range;
    return overlap(range, InputRange{just_above(single.lowest), -just_above(single.lowest)});
}

}  // namespace benchrvv
