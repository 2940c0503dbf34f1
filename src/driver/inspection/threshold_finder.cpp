#include "driver/inspection/threshold_finder.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

namespace benchrvv::inspection {
namespace {

constexpr std::int64_t least_count = 2;
constexpr std::int64_t largest_count = 1 << 22;
constexpr std::int64_t largest_factor = 1 << 16;
// Anything smaller is a few scalars, or is overrun by the sizes that every sweep has.
constexpr std::int64_t least_bytes = 64;
constexpr std::int64_t most_bytes = 4 * largest_count;
// Each costs a sweep several cases for every size that it varies.
constexpr std::size_t most_thresholds = 24;
constexpr std::size_t most_reals = 6;
// A float further from 1 than this is a mark among the data, such as the lowest value.
constexpr float widest_real = 1 << 16;

/// One number of each pair of neighbours, such as the 63 and 64 of `n > 63` and `n -= 64`. If there
/// are too many, the small ones go, which a sweep tries in any case.
std::set<std::int64_t> shortlist(const std::set<std::int64_t>& numbers) {
    std::set<std::int64_t> chosen;
    for (const std::int64_t number : numbers) {
        const bool has_rounder_neighbour =
            number % 2 == 1 && (numbers.contains(number - 1) || numbers.contains(number + 1));
        if (!has_rounder_neighbour) chosen.insert(number);
    }
    while (chosen.size() > most_thresholds) chosen.erase(chosen.begin());
    return chosen;
}

}  // namespace

void ThresholdFinder::add_count(double count) {
    if (count >= least_count && count <= largest_count) counts_.insert(std::llround(count));
}

void ThresholdFinder::see_comparison(const Content& left, const Content& right) {
    using enum Content::Kind;
    if (left.kind == constant && right.kind == unknown) return see_comparison(right, left);
    if (left.kind == constant && right.kind == constant) {
        // One of them is a counter, with the value of its first round.
        add_count(left.number);
        add_count(right.number);
    } else if (left.kind == unknown && right.kind == constant) {
        add_count((right.number - left.number) / left.factor);
        // `n >> 12` stays 0 up to 4096.
        if (left.factor < 1) add_count((right.number + 1 - left.number) / left.factor);
        // `n - 100 < 50` without signs is a range that starts at 100.
        add_count(-left.number / left.factor);
    } else if (left.kind == unknown && right.kind == unknown) {
        // The step of a loop, as in `i + 256 <= n`.
        add_count(std::abs(left.number - right.number));
    }
}

void ThresholdFinder::see_arithmetic(const MachineInstruction& instruction,
                                     const Registers& registers) {
    const auto starts = [&](auto... names) {
        return (instruction.mnemonic.starts_with(names) || ...);
    };
    auto [left, right] = registers.operands_of(instruction);
    if (instruction.flow == MachineInstruction::Flow::branch || starts("slt", "min", "max"))
        return see_comparison(left, right);
    if (starts("vset")) {
        const double length = left.kind == Content::Kind::constant ? left.number : 0;
        return add_count(instruction.constant ? static_cast<double>(*instruction.constant)
                                              : length);
    }
    if (left.kind == Content::Kind::constant) std::swap(left, right);
    if (left.kind != Content::Kind::unknown || right.kind != Content::Kind::constant) return;
    // A compiler turns a remainder into a multiplication by the divisor. Large factors are tricks
    // with bits.
    if (starts("div", "rem") || (starts("mul") && right.number <= largest_factor))
        add_count(right.number);
    if (starts("and")) {
        const auto mask = static_cast<std::uint64_t>(right.whole());
        // A mask keeps the remainder of a power of two, or rounds down to a multiple of one.
        if (std::has_single_bit(mask + 1)) add_count(right.number + 1);
        if (std::popcount(mask) > 16) add_count(std::exp2(std::countr_zero(mask)));
    }
    // Only the low bits survive this, as in a count of 16 bits.
    if (starts("slli")) add_count(std::exp2(64 - right.number));
    if (starts("zext.h", "sext.h", "c.zext.h", "c.sext.h")) add_count(1 << 16);
}

void ThresholdFinder::see_equality(const MachineInstruction& instruction,
                                   const Registers& registers) {
    if (instruction.mnemonic != "feq.s") return;
    for (const Operand& source : instruction.sources) {
        const float real = registers.real_in(source.number);
        const float size = std::abs(real);
        if (size >= 1 / widest_real && size <= widest_real && reals_.size() < most_reals)
            reals_.insert(real);
    }
}

void ThresholdFinder::see_stack(Frame& frame, const MachineInstruction& instruction,
                                const Registers& registers) {
    const auto use = [&](Register number) {
        if (registers[number].kind == Content::Kind::stack)
            frame.arrays.insert(registers[number].whole());
    };
    const std::int64_t bottom = registers[Registers::stack_pointer].whole();
    frame.bottom = std::min(frame.bottom, bottom);
    if (instruction.flow == MachineInstruction::Flow::call) {
        for (Register argument = Registers::first_argument; argument <= Registers::last_argument;
             ++argument)
            use(argument);
    }
    // A far address is worked out in several steps, and only the last one is an array's.
    const auto [left, right] = registers.operands_of(instruction);
    if (instruction.scalar_class == ScalarClass::integer && (left.is_fixed() || right.is_fixed()))
        return;
    for (const Operand& source : instruction.sources) {
        if (source.number != Registers::stack_pointer || instruction.vector_class) {
            use(source.number);
        } else if (instruction.mnemonic == "sd" || instruction.mnemonic == "fsd") {
            frame.slots.insert(bottom + instruction.immediate);
        }
    }
}

void ThresholdFinder::see(const MachineInstruction& instruction, const Symbol& function,
                          const Registers& registers) {
    see_arithmetic(instruction, registers);
    see_equality(instruction, registers);
    see_stack(frames_[&function], instruction, registers);
}

void ThresholdFinder::see_variable(const Symbol& variable) {
    // These are the compiler's texts and tables, and ours.
    for (const std::string_view prefix : {"__", ".L.str", ".L__", "benchrvv_"}) {
        if (variable.name.starts_with(prefix)) return;
    }
    bytes_.insert(static_cast<std::int64_t>(variable.end - variable.start));
}

Thresholds ThresholdFinder::thresholds() const {
    std::set<std::int64_t> bytes = bytes_;
    for (auto [function, frame] : frames_) {
        std::erase_if(frame.arrays, [](std::int64_t start) { return start >= 0; });
        if (frame.arrays.empty()) continue;
        // The sizes of the arrays are a guess, but none is larger than this.
        bytes.insert(-frame.bottom);
        std::set<std::int64_t> ends = frame.slots;
        ends.insert(frame.arrays.begin(), frame.arrays.end());
        ends.insert(0);
        for (const std::int64_t start : frame.arrays)
            bytes.insert(*ends.upper_bound(start) - start);
    }
    std::erase_if(bytes, [](std::int64_t size) { return size < least_bytes || size > most_bytes; });
    return {shortlist(counts_), shortlist(bytes), reals_};
}

}  // namespace benchrvv::inspection
