// What is known of the scalar registers at one place in a kernel, without running it.
#pragma once

#include <array>
#include <cstdint>

#include "driver/inspection/program_image.hpp"

namespace benchrvv::inspection {

struct Content {
    enum class Kind : std::uint8_t {
        unknown,   ///< Some size or pointer, times `factor`, plus `number`.
        constant,  ///< `number`
        address,   ///< `number`, which is a place in the program
        stack,     ///< `number` bytes from the stack pointer that the function was called with
        element,   ///< It comes from a tensor's values, so it is no size.
    };

    Kind kind = Kind::unknown;
    /// A shift to the right may leave a fraction here.
    double number = 0;
    double factor = 1;

    [[nodiscard]] bool is_fixed() const { return kind == Kind::constant || kind == Kind::address; }
    [[nodiscard]] std::int64_t whole() const;
};

class Registers {
public:
    static constexpr Register stack_pointer = 2;
    static constexpr Register first_argument = 10;
    static constexpr Register last_argument = 17;

    /// As a function finds them when nothing is known of its caller.
    explicit Registers(const ProgramImage& image);

    [[nodiscard]] Content operator[](Register number) const;
    /// The constant in a float register, or 0 if none is known.
    [[nodiscard]] float real_in(Register number) const;
    /// The first and the second operand. That is the immediate if there is no second register.
    [[nodiscard]] std::array<Content, 2> operands_of(const MachineInstruction& instruction) const;

    void execute(const MachineInstruction& instruction, Address address);
    /// As the function that is called here finds them.
    [[nodiscard]] Registers in_callee() const;
    /// Forgets those that a call need not preserve.
    void return_from_call();

private:
    [[nodiscard]] Content result_of(const MachineInstruction& instruction, Address address) const;
    [[nodiscard]] float real_result_of(const MachineInstruction& instruction) const;

    const ProgramImage* image_;
    std::array<float, first_float_register> reals_{};
    std::array<Content, first_float_register> contents_;
};

}  // namespace benchrvv::inspection
