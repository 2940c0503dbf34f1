#include "driver/model/register_log.hpp"

#include "driver/model/log_text.hpp"

namespace benchrvv {
namespace {

constexpr int registers_of_a_kind = 32;

/// The number in a name such as `x10/a0` or `v8`, if it starts with this letter.
std::optional<std::uint64_t> number_of_register(std::string_view name, char letter) {
    if (!name.starts_with(letter)) return std::nullopt;
    return whole_number(name.substr(0, name.find('/')).substr(1), 10);
}

}  // namespace

std::vector<std::string> RegisterLog::emulator_arguments(
    const Emulator& emulator, const std::vector<std::uint64_t>& addresses) const {
    std::vector<AddressRange> ranges;
    ranges.reserve(addresses.size());
    for (const std::uint64_t address : addresses) ranges.push_back({address, address});
    std::vector<std::string> arguments =
        log_.emulator_arguments(with_vectors_ ? "cpu,vpu,nochain" : "cpu,nochain", ranges);
    // QEMU logs the registers only at the start of a block.
    arguments.push_back(emulator.one_instruction_option());
    return arguments;
}

//  pc       0000000000058238
//  x0/zero  0000000000000000 x1/ra    0000000000058190 x2/sp ...
//  vl       0000000000000003
//  v0       000000000000000000000000000000ff
void RegisterLog::read_line(std::string_view text) {
    LogLine line(text);
    for (std::string_view name = line.word(); !name.empty(); name = line.word()) {
        const std::string_view value = line.word();
        if (name == "pc") {
            if (missing_ > 0) throw UnreadableLog("it leaves out some registers");
            registers_.program_counter = line.number(value);
            registers_.vectors.clear();
            missing_ = with_vectors_ ? 2 * registers_of_a_kind + 2 : registers_of_a_kind;
            continue;
        }
        if (const auto number = number_of_register(name, 'x')) {
            line.require(*number < registers_of_a_kind);
            registers_.integers.at(*number) = line.number(value);
        } else if (with_vectors_ && (name == "vl" || name == "vtype")) {
            (name == "vl" ? registers_.vl : registers_.vtype) = line.number(value);
        } else if (const auto vector = number_of_register(name, 'v'); vector && with_vectors_) {
            line.require(value.size() % 2 == 0 &&
                         registers_.vectors.size() == *vector * value.size() / 2);
            // The last two digits are the first byte.
            for (std::size_t end = value.size(); end > 0; end -= 2) {
                registers_.vectors.push_back(line.number(value.substr(end - 2, 2)));
            }
        } else {
            continue;
        }
        line.require(missing_ > 0);
        if (--missing_ == 0) receiver_(registers_);
    }
}

}  // namespace benchrvv
