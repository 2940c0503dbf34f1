#include "driver/model/flow.hpp"

#include <set>

#include "driver/model/classes.hpp"

namespace benchrvv {
namespace {

/// A quick test that spares decoding the other instructions.
bool may_jump(Opcode opcode) {
    if (length_of(opcode) == 4) return (opcode & 0x73) == 0x63;
    const bool names_a_distance = (opcode & 3) == 1 && opcode >> 13 >= 5;
    return names_a_distance || (opcode & 0xe07f) == 0x8002;
}

}  // namespace

Flow::Flow(std::span<const Code* const> pieces) {
    for (const Code* code : pieces) {
        const std::vector<std::uint64_t> addresses = code->addresses();
        for (std::size_t index = 0; index < addresses.size(); ++index) {
            places_[addresses[index]].opcode = code->opcodes[index];
        }
    }
    for (const auto& [address, place] : places_) {
        link_onwards(address, place.opcode);
        if (is_vector_access(place.opcode) && at(address).instruction.vector_class) {
            accesses_.push_back(address);
        }
    }
}

void Flow::link_onwards(std::uint64_t address, Opcode opcode) {
    const auto link = [&](std::int64_t distance, bool is_return = false) {
        const auto target = places_.find(address + distance);
        if (target != places_.end()) target->second.arrivals.push_back({address, is_return});
    };
    if (!may_jump(opcode)) return link(length_of(opcode));
    const auto& [assembly, mnemonic, instruction] = at(address);
    if (matches(mnemonic, "jr jalr")) {
        // A far call is a pair of instructions, of which the first gives the upper bits.
        const auto upper = places_.find(address - 4);
        const Opcode auipc = 0x17 | instruction.sources[0].number << 7;
        if (upper != places_.end() && (upper->second.opcode & 0xfff) == auipc &&
            length_of(opcode) == 4) {
            link(static_cast<std::int32_t>(upper->second.opcode - auipc) + instruction.immediate -
                 4);
        } else {
            jumps_.push_back(address);
        }
    } else if (mnemonic != "ret") {
        link(instruction.immediate);
    }
    const bool calls = instruction.destination.number != 0;
    if (calls || mnemonic.starts_with('b')) link(length_of(opcode), calls);
}

const Decoded& Flow::at(std::uint64_t address) {
    const auto [entry, is_new] = decoded_.try_emplace(places_.at(address).opcode);
    if (is_new) {
        const Assembly assembly = assembly_of(entry->first);
        entry->second = {assembly, assembly.name(), decode(assembly.text)};
    }
    return entry->second;
}

const Flow::Setting& Flow::setting_at(std::uint64_t address) {
    const auto [entry, is_new] = settings_.try_emplace(address);
    if (is_new) entry->second = search_setting(address);
    return entry->second;
}

Flow::Setting Flow::search_setting(std::uint64_t address) {
    Setting setting{.is_full = true};
    std::set<std::uint64_t> seen{address};
    for (std::vector open{address}; !open.empty();) {
        const std::vector<Arrival>& ways = arrivals(open.back());
        open.pop_back();
        if (ways.empty()) return {};
        for (const auto& [from, is_return] : ways) {
            if (is_return) return {};
            const Instruction& instruction = at(from).instruction;
            if (instruction.scalar_class != ScalarClass::set_vector_type) {
                if (at(from).mnemonic.ends_with("ff.v")) setting.is_full = false;
                if (seen.insert(from).second) open.push_back(from);
                continue;
            }
            const std::optional<VectorType> type = instruction.vector_type;
            if (!type || (setting.type && setting.type != type)) return {};
            setting.type = type;
            // As in `vsetvli a0, zero, ...`.
            setting.is_full &= !instruction.constant && instruction.sources[0].number == 0 &&
                               instruction.destination.number != 0;
        }
    }
    return setting;
}

}  // namespace benchrvv
