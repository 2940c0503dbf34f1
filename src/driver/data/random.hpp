// Random numbers that are the same on every machine, which the standard distributions are not.
#pragma once

#include <bit>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>

namespace benchrvv {

/// SplitMix64.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    Random(std::uint64_t seed, std::string_view text) : state_(seed) {
        for (const char letter : text) state_ = next() ^ static_cast<unsigned char>(letter);
    }

    /// An independent stream for each key. It does not advance this one.
    [[nodiscard]] Random fork(std::uint64_t key) const {
        return Random(Random(state_ ^ Random(key).next()).next());
    }

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return bits ^ bits >> 31;
    }

    /// From 0 to `count` - 1, for a count below 2^31.
    int below(std::uint64_t count) { return static_cast<int>((next() >> 32) * count >> 32); }
    int integer(int low, int high) { return low + below(high - low + 1); }
    bool one_in(int count) { return below(count) == 0; }
    double sign() { return 1 - 2 * below(2); }

    double real(double low, double high) {
        return low + (high - low) * 0x1p-53 *
                         static_cast<double>(static_cast<std::int64_t>(next() >> 11));
    }

    /// Evenly spread over the binades from 2^low to 2^high.
    double magnitude(int low, int high) {
        const std::uint64_t exponent = 1023 + integer(low, high - 1);
        return std::bit_cast<double>(exponent << 52 | next() >> 12);
    }

    double either_sign(double value) { return sign() * value; }

    template <class Range>
    auto pick(const Range& range) {
        return range[below(std::size(range))];
    }

    template <class Range>
    void shuffle(Range& range) {
        for (auto left = std::size(range); left > 1; --left) {
            std::swap(range[left - 1], range[below(left)]);
        }
    }

private:
    std::uint64_t state_;
};

}  // namespace benchrvv
