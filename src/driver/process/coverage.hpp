// Which instructions of a kernel have run, in any emulator of any job. QEMU lists each block of
// code once, when it is about to run it for the first time, so that costs next to nothing.
#pragma once

#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "driver/process/descriptor.hpp"

namespace benchrvv {

class Coverage {
public:
    /// The emulator is handed its log, an empty file, as this descriptor.
    static constexpr int log_descriptor = 5;

    /// `instructions` are addresses, in order. There is at least one.
    explicit Coverage(std::vector<std::uint64_t> instructions)
        : instructions_(std::move(instructions)) {}

    [[nodiscard]] std::vector<std::string> emulator_arguments() const;
    /// Takes the log of an emulator that has ended. Any thread may call it.
    void add(const Descriptor& log);

    /// These three are for the time when all emulators have ended.
    [[nodiscard]] const std::vector<std::uint64_t>& instructions() const { return instructions_; }
    [[nodiscard]] bool has_run(std::uint64_t address) const { return executed_.contains(address); }
    /// False if a log had a form that we do not know.
    [[nodiscard]] bool is_known() const { return is_known_; }

private:
    std::vector<std::uint64_t> instructions_;
    std::mutex mutex_;
    std::set<std::uint64_t> executed_;
    bool is_known_ = true;
};

}  // namespace benchrvv
