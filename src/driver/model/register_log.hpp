// From QEMU's `-d cpu` to the values of the registers before an instruction.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "driver/model/emulator_log.hpp"
#include "driver/process/assembly.hpp"
#include "driver/process/emulator.hpp"

namespace benchrvv {

struct Registers {
    std::uint64_t program_counter = 0;
    std::array<std::uint64_t, first_float_register> integers{};
    std::uint64_t vl = 0;
    std::uint64_t vtype = 0;
    /// The bytes of v0 to v31 in a row. Empty if they were not logged.
    std::vector<std::uint8_t> vectors;

    [[nodiscard]] std::size_t vector_bytes() const {
        return vectors.size() / (register_count - first_vector_register);
    }
    /// The lowest byte of an element of the group that starts at the register `first`.
    [[nodiscard]] std::uint8_t low_byte(Register first, std::size_t element_bytes,
                                        std::size_t index) const {
        return vectors.at((first - first_vector_register) * vector_bytes() + index * element_bytes);
    }
    /// Whether the mask in v0 lets this element through.
    [[nodiscard]] bool is_active(std::size_t index) const {
        return (vectors.at(index / 8) >> index % 8 & 1) != 0;
    }
};

/// Has an emulator log its registers before chosen instructions, and reads them as they come.
class RegisterLog {
public:
    /// It is called on another thread, until `catch_up` returns.
    using Receiver = std::function<void(const Registers&)>;

    /// The vector registers make each entry ten times as slow to log.
    RegisterLog(bool with_vectors, Receiver receiver)
        : with_vectors_(with_vectors), receiver_(std::move(receiver)) {}

    [[nodiscard]] std::vector<std::string> emulator_arguments(
        const Emulator& emulator, const std::vector<std::uint64_t>& addresses) const;
    /// As `EmulatorLog::catch_up`. Throws UnreadableLog if a register was missing.
    void catch_up() { log_.catch_up(); }

private:
    void read_line(std::string_view text);

    bool with_vectors_;
    Receiver receiver_;
    Registers registers_;
    /// How many values of the current entry are still to come.
    int missing_ = 0;
    /// Last, because its thread uses the other members.
    EmulatorLog log_{[this](std::string_view line) { read_line(line); }};
};

}  // namespace benchrvv
