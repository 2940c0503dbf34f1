#include "driver/sweep/lengths.hpp"

#include <algorithm>
#include <array>

namespace benchrvv::sweep {
namespace {

constexpr int longest_tiny = 17;
/// Bytes at LMUL 8 and VLEN 1024.
constexpr int longest_strip = 1024;
constexpr int most_remainder = 31;

/// Pixels and tokens of images, widths of hidden layers, and sizes of vocabularies.
constexpr std::array network_lengths{49,   196,  197,  224,   320,   577,   1000,  1280,
                                     1500, 4096, 5120, 11008, 32000, 50257, 128256};

/// Adds the nearest lengths on both sides that the limit admits. They are one if it admits this.
void add_nearest(Lengths& lengths, std::int64_t length, const SizeLimit& limit) {
    const std::int64_t below = length / limit.step * limit.step;
    for (const std::int64_t near : {below, below == length ? below : below + limit.step}) {
        if (near > 0 && near <= longest_length && limit.admits(near)) lengths.insert(near);
    }
}

/// Lengths that are measured against a vector, and that do not depend on the seed.
Lengths lengths_around_strips() {
    Lengths lengths;
    for (int length = 1; length <= longest_tiny; ++length) lengths.insert(length);
    // A loop that is unrolled twice has strips of twice the length, and one that is unrolled three
    // times has its boundaries halfway between the powers of two.
    for (int strip = 16; strip <= 2 * longest_strip; strip *= 2)
        lengths.insert({strip - 1, strip, strip + 1, strip + strip / 2});
    return lengths;
}

}  // namespace

Lengths lengths_within(const SizeLimit& limit, Effort effort, Random random) {
    if (!limit.list.empty()) return {limit.list.begin(), limit.list.end()};
    const auto odd_below = [&](int end) { return random.below(end) | 1; };
    Lengths wanted = lengths_around_strips();
    // A kernel for whole blocks may have a vector of blocks.
    for (const std::int64_t blocks : lengths_around_strips()) {
        if (blocks * limit.step <= long_length) wanted.insert(blocks * limit.step);
    }
    // Between one strip and two, a CPU may split the rest evenly.
    for (int strip = 16; strip <= longest_strip; strip *= 2)
        wanted.insert(strip + odd_below(strip));
    for (int remainder = 2; remainder <= most_remainder; ++remainder)
        wanted.insert((remainder <= 16 ? longest_strip : longest_strip / 4) + remainder);
    for (const int length : network_lengths) {
        if (effort == Effort::full || length <= longest_strip) wanted.insert(length);
    }
    // Counts in 16 bits overflow here, with a sign and without, and then do so a second time.
    for (const int power : {15, 16, 17}) {
        if (effort == Effort::full || power == 16)
            wanted.insert((1 << power) + longest_strip + odd_below(longest_strip));
    }

    // The stated limits are where a kernel's author expects trouble.
    const std::int64_t first = length_at(1, limit);
    for (int place = 1; place <= 3; ++place) wanted.insert(length_at(place, limit));
    if (limit.high <= longest_length) wanted.insert({limit.high - limit.step, limit.high});
    Lengths lengths{first};
    for (const std::int64_t length : wanted) add_nearest(lengths, length, limit);
    if (limit.low == 0) lengths.insert(0);
    return lengths;
}

Lengths lengths_around(std::span<const std::int64_t> thresholds, const SizeLimit& limit) {
    Lengths lengths;
    for (const std::int64_t threshold : thresholds) {
        for (const int side : {-1, 0, 1}) add_nearest(lengths, threshold + side, limit);
        // If it is the length of a chunk, a third chunk finds what the second has left behind.
        if (threshold <= long_length) add_nearest(lengths, 2 * threshold + 3, limit);
    }
    return lengths;
}

std::int64_t length_at(std::int64_t place, const SizeLimit& limit) {
    if (!limit.list.empty()) return limit.list[std::min(place, std::ssize(limit.list)) - 1];
    const std::int64_t low = std::max<std::int64_t>(limit.low.value_or(1), 1);
    const std::int64_t first = (low + limit.step - 1) / limit.step;
    return std::min(first + place - 1, limit.high / limit.step) * limit.step;
}

}  // namespace benchrvv::sweep
