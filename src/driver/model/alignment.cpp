#include "driver/model/alignment.hpp"

#include <fmt/format.h>

#include "driver/model/log_text.hpp"

namespace benchrvv {

void AlignmentWatch::watch(const Code& code) {
    const std::vector<std::uint64_t> addresses = code.addresses();
    for (std::size_t index = 0; index < code.opcodes.size(); ++index) {
        const Opcode opcode = code.opcodes[index];
        if (!code.assembly[index].starts_with('v')) continue;
        const Instruction instruction = decode(opcode, code.assembly[index]);
        if (instruction.element_bytes <= 1) continue;
        // A store names its data first.
        const std::size_t base = instruction.destination.is_vector() ? 0 : 1;
        accesses_[addresses[index]] = {
            .listing = listing_of(opcode, code.assembly[index]),
            .element_bytes = static_cast<std::uint64_t>(instruction.element_bytes),
            .base = instruction.sources.at(base).number,
            .stride = instruction.sources.at(base + 1).number};
    }
}

std::vector<AddressRange> AlignmentWatch::addresses() const {
    std::vector<AddressRange> ranges;
    ranges.reserve(accesses_.size());
    for (const auto& entry : accesses_) ranges.push_back({entry.first, entry.first});
    return ranges;
}

//  pc       0000000000058238
//  x0/zero  0000000000000000 x1/ra    0000000000058190 x2/sp ...
void AlignmentWatch::read_line(std::string_view line) {
    if (fault_) return;
    if (line.starts_with(" pc ")) program_counter_ = number_after(line, " pc ");
    while (line.starts_with(" x")) {
        const std::uint64_t number = number_after(line, " x", 10);
        registers_.at(number) = number_after(line, " ");
        const auto access = accesses_.find(program_counter_);
        if (number + 1 == registers_.size() && access != accesses_.end()) judge(access->second);
    }
}

void AlignmentWatch::judge(const WideAccess& access) {
    const std::uint64_t address = registers_.at(access.base);
    const auto stride = static_cast<std::int64_t>(registers_.at(access.stride));
    if (address % access.element_bytes != 0) {
        fault_ = fmt::format("`{}` got an address that is {} past a multiple of {}", access.listing,
                             address % access.element_bytes, access.element_bytes);
    } else if (stride % access.element_bytes != 0) {
        fault_ = fmt::format("`{}` got a stride of {} bytes, which is no multiple of {}",
                             access.listing, stride, access.element_bytes);
    }
}

}  // namespace benchrvv
