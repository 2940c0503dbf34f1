#include "driver/process/emulator.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <sstream>
#include <system_error>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"
#include "driver/process/command.hpp"
#include "driver/process/machine.hpp"

namespace benchrvv {
namespace {

constexpr int smallest_vlen = 128;

std::string chosen_emulator() {
    const char* const name = std::getenv(emulator_variable);
    return name == nullptr ? "" : name;
}

/// Without these a backend would skip every f16 case, and the run would still pass.
Extensions with_half_precision(Extensions extensions) {
    extensions.insert({"zfh", "zvfh"});
    return extensions;
}

}  // namespace

bool needs_emulator(const std::filesystem::path& program) {
    return is_riscv_program(program) && (!host_is_riscv || !chosen_emulator().empty());
}

Emulator Emulator::find(const std::filesystem::path& own_copy) {
    Emulator emulator;
    emulator.program = chosen_emulator();
    if (emulator.program.empty()) emulator.program = exists(own_copy) ? own_copy : "qemu-riscv64";
    const auto refuse = [&](std::string_view cause) {
        return InputError(
            fmt::format("{}: install qemu-user 7.2 or newer, or set {} to its "
                        "qemu-riscv64",
                        cause, emulator_variable));
    };
    try {
        const std::string text = run_command({emulator.program, "--version"}).text;
        emulator.description = text.substr(0, text.find('\n'));
    } catch (const std::system_error& error) {
        throw refuse(fmt::format("cannot start the emulator {} ({})", emulator.program,
                                 error.code().message()));
    }
    std::string word;
    char dot = 0;
    std::istringstream(emulator.description) >> word >> word >> emulator.major_ >> dot >>
        emulator.minor_;
    if (!emulator.is_at_least(7, 2)) {
        throw refuse(fmt::format("{} is not an emulator that we can use", emulator.program));
    }
    // Version 7.2 has no switch for f16 vectors, so the one for vectors stands for it.
    if (!emulator.is_at_least(8, 0)) emulator.switches_ = {{"zvfh", {"v"}}, {"zvfhmin", {"v"}}};
    return emulator;
}

bool Emulator::is_at_least(int major, int minor) const {
    return std::pair(major_, minor_) >= std::pair(major, minor);
}

std::vector<std::string> Emulator::spellings_of(const std::string& extension) const {
    // An extension starts as an experiment, with `x-`. Before 8.2 some names had a capital.
    std::vector<std::string> spellings{extension};
    if (is_at_least(8, 0)) spellings.push_back("x-" + extension);
    if (!is_at_least(8, 2)) {
        spellings.push_back(static_cast<char>(std::toupper(extension[0])) + extension.substr(1));
    }
    return spellings;
}

std::string Emulator::complaint_about(const Extensions& extensions) const {
    // It builds the CPU before it looks at the program, and names the first thing that is wrong.
    const std::string model = cpu({.vlen = smallest_vlen, .extensions = extensions});
    return run_command({program, "-cpu", model, "/dev/null"}).text;
}

Extensions Emulator::available(Extensions wanted) {
    wanted = with_half_precision(wanted);
    bool unsettled = false;
    for (const std::string& name : wanted) {
        unsettled |= switches_.try_emplace(name, spellings_of(name)).second;
    }
    while (true) {
        std::erase_if(wanted, [&](const std::string& name) { return switches_[name].empty(); });
        if (wanted != with_half_precision(wanted)) {
            throw InputError(fmt::format("{} cannot emulate f16: set {} to another qemu-riscv64",
                                         program, emulator_variable));
        }
        if (!unsettled) return wanted;
        const std::string complaint = complaint_about(wanted);
        const auto refused = std::ranges::find_if(wanted, [&](const std::string& name) {
            return complaint.find("." + switches_[name].front() + "' not found") !=
                   std::string::npos;
        });
        unsettled = refused != wanted.end();
        if (unsettled) {
            switches_[*refused].erase(switches_[*refused].begin());
        } else if (complaint.find("extension") != std::string::npos &&
                   complaint.find("warning") == std::string::npos) {
            throw InputError(fmt::format("{} refuses a CPU with {}: {}", program,
                                         fmt::join(wanted, ", "),
                                         complaint.substr(0, complaint.find('\n'))));
        }
    }
}

EmulatedCpu Emulator::limited_to(const Extensions& wanted) {
    // QEMU's `rv64` has these unless it is told otherwise.
    Extensions candidates{"zba", "zbb", "zbc", "zbs", "zfa", "zawrs", "zicbom", "zicboz"};
    candidates.insert(wanted.begin(), wanted.end());
    EmulatedCpu cpu;
    for (const std::string& name : available(candidates)) {
        const bool comes_with_vectors = switches_[name].front() == "v";
        (wanted.contains(name) || comes_with_vectors ? cpu.extensions : cpu.absent).insert(name);
    }
    return cpu;
}

std::vector<std::string> Emulator::shortcomings() const {
    std::vector<std::string> lines;
    if (!can_split_evenly()) {
        lines.emplace_back("an even split of the last two strips (needs QEMU 9.2)");
    }
    if (is_fragile()) {
        lines.emplace_back("kernels with vfcvt.rtz or vfncvt.rtz (needs QEMU 8)");
    }
    return lines;
}

std::string Emulator::cpu(const EmulatedCpu& wanted) const {
    std::string text = fmt::format("rv64,v=true,vext_spec=v1.0,vlen={}", wanted.vlen);
    for (const std::string& name : wanted.extensions) {
        const std::string setting = fmt::format(",{}=true", switches_.at(name).front());
        if (text.find(setting) == std::string::npos) text += setting;
    }
    for (const std::string& name : wanted.absent) {
        text += fmt::format(",{}=false", switches_.at(name).front());
    }
    if (wanted.poisons_lanes) text += ",rvv_ta_all_1s=true,rvv_ma_all_1s=true";
    if (wanted.splits_evenly) text += ",rvv_vl_half_avl=true";
    return text;
}

}  // namespace benchrvv
