#include "driver/model/multiples.hpp"

#include <algorithm>
#include <bit>
#include <climits>

#include "driver/model/classes.hpp"

namespace benchrvv {
namespace {

/// What must hold before an instruction, so that a Multiple holds after it. Nothing if there is no
/// telling, as after a load.
using Conditions = std::optional<std::vector<Multiple>>;

constexpr Register stack_register = 2;
/// VLEN is at least 128 bits, which are 2 to the 4 bytes.
constexpr int power_of_vlenb = 4;
/// More than `srli` ever needs to take from an address. It bounds the search in a loop that shifts.
constexpr int largest_power = 12;

Conditions given(std::initializer_list<Multiple> multiples) {
    return std::vector(multiples);
}

int power_of(std::int64_t value) {
    return std::countr_zero(static_cast<std::uint64_t>(value));
}

int registers_in(int group) {
    return 1 << std::max(group, 0);
}

Conditions before_scalar_write(const Decoded& writer, std::uint64_t address, Multiple multiple) {
    const auto& [assembly, mnemonic, instruction] = writer;
    const int power = multiple.power;
    const std::uint64_t size = std::uint64_t{1} << power;
    if (matches(mnemonic, "mv sext.w li addi addiw")) {
        multiple.number = instruction.sources[0].number;
        multiple.addend = (multiple.addend + instruction.immediate) % size;
        if (multiple.number != 0) return given({multiple});
        return multiple.addend == 0 ? given({}) : std::nullopt;
    }
    if (mnemonic == "auipc" && (address + multiple.addend) % size == 0) return given({});
    if (multiple.addend != 0) return std::nullopt;

    const auto source = [&](std::size_t index, int shift = 0) {
        return Multiple{instruction.sources.at(index).number, power - shift};
    };
    const int amount = static_cast<int>(instruction.immediate);
    const bool immediate_fits = power_of(instruction.immediate) >= power;
    if (matches(mnemonic, "add addw add.uw sub subw or xor min minu max maxu")) {
        return given({source(0), source(1)});
    }
    if (matches(mnemonic, "sh[123]add*")) return given({source(0, mnemonic[2] - '0'), source(1)});
    if (mnemonic == "andi") return immediate_fits ? given({}) : given({source(0)});
    if (mnemonic == "lui") return given({});
    if (mnemonic.starts_with("slli")) return given({source(0, amount)});
    if (matches(mnemonic, "sr[la]i*") && power + amount <= largest_power) {
        return given({source(0, -amount)});
    }
    if (mnemonic == "csrr" && assembly.text.ends_with("vlenb") && power <= power_of_vlenb) {
        return given({});
    }
    return std::nullopt;
}

/// `writer` sets each element of the vector, up to `vl`.
Conditions before_vector_write(const Decoded& writer, const Multiple& vector) {
    const auto& [assembly, mnemonic, instruction] = writer;
    Multiple first = vector;
    first.number = instruction.sources[0].number;
    const Multiple scalar{instruction.sources[1].number, vector.power};
    // A shift uses only as many bits of its amount as the width needs.
    const std::int64_t amount = instruction.immediate % (1 << vector.shape.width);
    if (matches(mnemonic, "vsll.vi vwsll.vi") && amount >= vector.power) return given({});
    if (matches(mnemonic, "vmul.vx vwmul*.vx")) return given({scalar});
    if (matches(mnemonic, "vadd.vx vsub.vx")) return given({first, scalar});
    return std::nullopt;
}

Conditions before_vector(Flow& flow, std::uint64_t address, Multiple vector) {
    const Decoded& decoded = flow.at(address);
    const Instruction& instruction = decoded.instruction;
    const Operand& result = instruction.destination;
    if (instruction.scalar_class == ScalarClass::set_vector_type) {
        vector.in_every_lane |= !decoded.assembly.text.starts_with("vsetvli zero, zero");
    }
    if (!result.is_vector()) return given({vector});
    const std::optional<VectorType> type = flow.type_at(address);
    const int written =
        registers_in(type ? result.extent.group(*type) : largest_group) * instruction.fields;
    if (result.number + written <= vector.number ||
        vector.number + registers_in(vector.shape.group) <= result.number) {
        return given({vector});
    }
    const bool sets_each_element =
        type && !instruction.masked && result.number == vector.number &&
        type->width + result.extent.power == vector.shape.width &&
        (!vector.in_every_lane ||
         (flow.runs_at_full_length(address) && result.extent.group(*type) >= vector.shape.group));
    return sets_each_element ? before_vector_write(decoded, vector) : std::nullopt;
}

Conditions before(Flow& flow, const Flow::Arrival& arrival, const Multiple& multiple) {
    if (arrival.is_return) {
        return multiple.number == stack_register ? given({multiple}) : std::nullopt;
    }
    const Decoded& decoded = flow.at(arrival.from);
    const Instruction& instruction = decoded.instruction;
    // A system call, or an instruction that we do not know, may change any register.
    if (!instruction.scalar_class && !instruction.vector_class) return std::nullopt;
    if (multiple.is_vector()) return before_vector(flow, arrival.from, multiple);
    if (instruction.destination.number != multiple.number) return given({multiple});
    return before_scalar_write(decoded, arrival.from, multiple);
}

}  // namespace

bool Multiple::holds_in(const Registers& registers) const {
    const std::uint64_t size = std::uint64_t{1} << power;
    if (!is_vector()) return (registers.integers.at(number) + addend) % size == 0;
    if (registers.vectors.empty()) return false;
    const std::size_t element_bytes = (1U << shape.width) / CHAR_BIT;
    const std::size_t room =
        (registers.vector_bytes() << (shape.group + largest_group) >> largest_group) /
        element_bytes;
    const std::size_t lanes = in_every_lane ? room : std::min<std::size_t>(room, registers.vl);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        if (registers.low_byte(number, element_bytes, lane) % size != 0) return false;
    }
    return true;
}

Premises premises_of(Flow& flow, std::vector<Claim> claims) {
    Premises premises;
    while (!claims.empty()) {
        const Claim claim = claims.back();
        claims.pop_back();
        const auto& [address, multiple] = claim;
        const bool is_trivial = multiple.number == 0 || multiple.power <= 0;
        // A claim that comes up again has gone round a loop, and holds by induction.
        if (is_trivial || !premises.on_entry.insert(claim).second) continue;
        const std::size_t others = claims.size();
        for (const Flow::Arrival& arrival : flow.arrivals(address)) {
            const Conditions conditions = before(flow, arrival, multiple);
            if (!conditions) {
                premises.observed.insert(claim);
                claims.resize(others);
                break;
            }
            for (const Multiple& condition : *conditions) {
                claims.emplace_back(arrival.from, condition);
            }
        }
    }
    return premises;
}

}  // namespace benchrvv
