// Picks the thresholds out of a kernel's instructions.
#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "driver/inspection/registers.hpp"
#include "driver/inspection/thresholds.hpp"

namespace benchrvv::inspection {

class ThresholdFinder {
public:
    /// `registers` are those that this instruction of `function` finds.
    void see(const MachineInstruction& instruction, const Symbol& function,
             const Registers& registers);
    void see_variable(const Symbol& variable);

    [[nodiscard]] Thresholds thresholds() const;

private:
    /// The places in one function's stack frame, which are negative.
    struct Frame {
        std::int64_t bottom = 0;
        /// Those whose address it uses.
        std::set<std::int64_t> arrays;
        /// Those where it saves a register.
        std::set<std::int64_t> slots;
    };

    void add_count(double count);
    void see_comparison(const Content& left, const Content& right);
    void see_arithmetic(const MachineInstruction& instruction, const Registers& registers);
    void see_equality(const MachineInstruction& instruction, const Registers& registers);
    static void see_stack(Frame& frame, const MachineInstruction& instruction,
                          const Registers& registers);

    std::map<const Symbol*, Frame> frames_;
    std::set<std::int64_t> counts_;
    std::set<std::int64_t> bytes_;
    std::set<float> reals_;
};

}  // namespace benchrvv::inspection
