#include "driver/model/alignment.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "driver/model/log_parser.hpp"
#include "driver/model/log_text.hpp"
#include "driver/model/multiples.hpp"

namespace benchrvv {
namespace {

/// A vector load or store whose elements are, or may be, wider than a byte.
struct WideAccess {
    std::string text;
    Register base = 0;
    /// The stride or the indices; x0 if there is neither.
    Operand offsets;
    bool masked = false;
    /// 0 for an indexed access whose SEW only the log can tell.
    std::uint64_t element_bytes = 0;
    /// If all of these hold, it is aligned.
    std::vector<Multiple> enough;
};

/// By the address of the instruction.
using WideAccesses = std::map<std::uint64_t, WideAccess>;

Flow flow_of(const LoggedRun& run) {
    LogParser parser([](const CallTrace&) {});
    EmulatorLog log([&](std::string_view line) { parser.read_line(line); });
    run(log.emulator_arguments("in_asm"), [] { return false; });
    log.catch_up();
    const auto ends_a_call = [](const Code* piece) { return piece->opcodes.front() == end_marker; };
    if (std::ranges::none_of(parser.pieces(), ends_a_call)) throw UnreadableLog("it holds no call");
    return Flow(parser.pieces());
}

/// Without the vector registers in the log, indices are taken to be aligned.
WideAccesses wide_accesses(Flow& flow, bool sees_vectors) {
    WideAccesses accesses;
    for (const std::uint64_t address : flow.vector_accesses()) {
        const Decoded& decoded = flow.at(address);
        const Instruction& instruction = decoded.instruction;
        // A store names its data first.
        const std::size_t base = instruction.destination.is_vector() ? 0 : 1;
        WideAccess access{.text = decoded.assembly.text,
                          .base = instruction.sources.at(base).number,
                          .masked = instruction.masked,
                          .element_bytes = static_cast<std::uint64_t>(instruction.element_bytes)};
        const Operand& offsets = instruction.sources.at(base + 1);
        VectorType shape;
        if (offsets.is_vector()) {
            // The width in the name of an indexed access is that of its indices.
            if (const std::optional<VectorType> type = flow.type_at(address)) {
                access.element_bytes = (1U << type->width) / CHAR_BIT;
                shape = {offsets.extent.power, offsets.extent.group(*type)};
            }
        }
        if (sees_vectors || !offsets.is_vector()) access.offsets = offsets;
        if (access.element_bytes > 1) {
            const int power = std::countr_zero(access.element_bytes);
            access.enough = {{access.base, power}, {access.offsets.number, power, shape}};
        }
        if (access.element_bytes > 1 || (access.element_bytes == 0 && sees_vectors)) {
            accesses.emplace(address, access);
        }
    }
    return accesses;
}

/// The premises of all accesses, and which of them a run has broken.
class Survey {
public:
    Survey(Flow& flow, const WideAccesses& accesses) {
        for (const auto& [address, access] : accesses) {
            std::vector<Claim> claims;
            claims.reserve(access.enough.size());
            for (const Multiple& multiple : access.enough) claims.emplace_back(address, multiple);
            if (claims.empty()) doubted_.insert(address);
            const Premises premises = premises_of(flow, claims);
            for (const auto& [place, multiple] : premises.observed) {
                observed_[place][multiple].push_back(address);
                needs_vectors_ |= multiple.is_vector();
            }
            for (const auto& [place, multiple] : premises.on_entry) {
                on_entry_[place][multiple].push_back(address);
            }
        }
        for (const std::uint64_t address : flow.indirect_jumps()) {
            jumps_[address] = flow.at(address).instruction;
        }
    }

    /// Runs the program, and gives the addresses of the accesses that are not proven aligned.
    std::set<std::uint64_t> doubted_accesses(const Emulator& emulator, const LoggedRun& run) {
        std::vector<std::uint64_t> places;
        std::ranges::copy(std::views::keys(observed_), std::back_inserter(places));
        std::set<std::uint64_t> unseen(places.begin(), places.end());
        std::ranges::copy(std::views::keys(jumps_), std::back_inserter(places));
        bool is_empty = true;
        RegisterLog log(needs_vectors_, [&](const Registers& registers) {
            is_empty = false;
            unseen.erase(registers.program_counter);
            observe(registers);
        });
        run(log.emulator_arguments(emulator, places), [] { return false; });
        log.catch_up();
        if (is_empty) throw UnreadableLog("it holds no registers");
        for (const std::uint64_t place : unseen) {
            for (const auto& entry : observed_.at(place)) doubt(entry.second);
        }
        return doubted_;
    }

private:
    /// At each place, what must hold there, and the addresses of the accesses that rely on it.
    using Duties = std::map<std::uint64_t, std::map<Multiple, std::vector<std::uint64_t>>>;

    void observe(const Registers& registers) {
        test(observed_, registers.program_counter, registers);
        const auto jump = jumps_.find(registers.program_counter);
        if (jump == jumps_.end()) return;
        const Instruction& instruction = jump->second;
        const std::uint64_t target =
            registers.integers.at(instruction.sources[0].number) + instruction.immediate;
        test(on_entry_, target & ~std::uint64_t{1}, registers);
    }

    void test(const Duties& duties, std::uint64_t place, const Registers& registers) {
        const auto found = duties.find(place);
        if (found == duties.end()) return;
        for (const auto& [multiple, accesses] : found->second) {
            if (!multiple.holds_in(registers)) doubt(accesses);
        }
    }

    void doubt(const std::vector<std::uint64_t>& accesses) {
        doubted_.insert(accesses.begin(), accesses.end());
    }

    Duties observed_;
    Duties on_entry_;
    std::map<std::uint64_t, Instruction> jumps_;
    bool needs_vectors_ = false;
    std::set<std::uint64_t> doubted_;
};

std::optional<std::string> indexed_fault(const WideAccess& access, const Registers& registers) {
    const std::uint64_t size = 1U << (registers.vtype >> 3 & 7);
    const std::size_t index_bytes = (1U << access.offsets.extent.power) / CHAR_BIT;
    for (std::size_t lane = 0; lane < registers.vl; ++lane) {
        if (access.masked && !registers.is_active(lane)) continue;
        const std::uint64_t excess =
            (registers.integers.at(access.base) +
             registers.low_byte(access.offsets.number, index_bytes, lane)) %
            size;
        if (excess == 0) continue;
        return fmt::format("`{}` got an address that is {} past a multiple of {} for element {}",
                           access.text, excess, size, lane);
    }
    return std::nullopt;
}

std::optional<std::string> fault_of(const WideAccess& access, const Registers& registers) {
    if (access.offsets.is_vector()) return indexed_fault(access, registers);
    const std::uint64_t size = access.element_bytes;
    if (const std::uint64_t excess = registers.integers.at(access.base) % size; excess != 0) {
        return fmt::format("`{}` got an address that is {} past a multiple of {}", access.text,
                           excess, size);
    }
    const std::uint64_t stride = registers.integers.at(access.offsets.number);
    if (stride % size == 0) return std::nullopt;
    return fmt::format("`{}` got a stride of {} bytes, which is no multiple of {}", access.text,
                       static_cast<std::int64_t>(stride), size);
}

/// Logs the registers each time that one of the accesses at `unseen` runs.
std::optional<MisalignedAccess> first_fault(const Emulator& emulator, const LoggedRun& run,
                                            const WideAccesses& accesses,
                                            std::set<std::uint64_t> unseen) {
    const std::vector<std::uint64_t> places(unseen.begin(), unseen.end());
    const auto is_indexed = [&](std::uint64_t place) {
        return accesses.at(place).offsets.is_vector();
    };
    std::optional<MisalignedAccess> fault;
    RegisterLog log(std::ranges::any_of(places, is_indexed), [&](const Registers& registers) {
        unseen.erase(registers.program_counter);
        const auto access = accesses.find(registers.program_counter);
        if (fault || access == accesses.end()) return;
        if (const auto words = fault_of(access->second, registers)) fault = {access->first, *words};
    });
    run(log.emulator_arguments(emulator, places), [&] {
        log.catch_up();
        return fault.has_value();
    });
    log.catch_up();
    if (fault || unseen.empty()) return fault;
    throw UnreadableLog(fmt::format("it holds no registers for `{}`, which ran before",
                                    accesses.at(*unseen.begin()).text));
}

}  // namespace

std::optional<MisalignedAccess> first_misaligned_access(const Emulator& emulator,
                                                        const LoggedRun& run) {
    Flow flow = flow_of(run);
    const WideAccesses accesses = wide_accesses(flow, emulator.can_log_vectors());
    if (accesses.empty()) return std::nullopt;
    const std::set<std::uint64_t> doubted = Survey(flow, accesses).doubted_accesses(emulator, run);
    if (doubted.empty()) return std::nullopt;
    return first_fault(emulator, run, accesses, doubted);
}

}  // namespace benchrvv
