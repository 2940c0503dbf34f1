#include "driver/model/log_probe.hpp"

#include <elf.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstddef>

#include <fmt/format.h>

#include "driver/model/log_parser.hpp"
#include "driver/model/log_text.hpp"
#include "driver/model/register_log.hpp"
#include "driver/process/command.hpp"

namespace benchrvv {
namespace {

constexpr auto known_opcodes = std::to_array<Opcode>({
    0x450d,        // li a0, 3
    0xcc81f057,    // vsetivli zero, 3, e16, m1, ta, ma
    begin_marker,  //
    0x5208a157,    // vid.v v2
    0x123455b7,    // lui a1, 0x12345
    0x5ff9,        // li t6, -2
    0x157d,        // addi a0, a0, -1
    0xfd7d,        // bnez a0, -2
    end_marker,    //
    0x05d00893,    // li a7, 93, which is the number of `exit`
    0x00000073,    // ecall
});
/// The places in `known_opcodes` of what runs between the markers.
constexpr std::array known_path{3, 4, 5, 6, 7, 6, 7, 6, 7};
constexpr int known_loop = 6;

struct ProgramHeaders {
    Elf64_Ehdr file;
    Elf64_Phdr segment;
};

constexpr std::uint64_t load_address = 0x10000;

Code known_code() {
    return {load_address + sizeof(ProgramHeaders), {known_opcodes.begin(), known_opcodes.end()}};
}

/// The known code as an ELF file.
std::string known_program() {
    const Code code = known_code();
    const std::uint64_t size = code.end() - load_address;
    const ProgramHeaders headers{.file = {.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3,
                                                      ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                                          .e_type = ET_EXEC,
                                          .e_machine = EM_RISCV,
                                          .e_version = EV_CURRENT,
                                          .e_entry = code.address,
                                          .e_phoff = offsetof(ProgramHeaders, segment),
                                          .e_flags = EF_RISCV_RVC | EF_RISCV_FLOAT_ABI_DOUBLE,
                                          .e_ehsize = sizeof(Elf64_Ehdr),
                                          .e_phentsize = sizeof(Elf64_Phdr),
                                          .e_phnum = 1},
                                 .segment = {.p_type = PT_LOAD,
                                             .p_flags = PF_R | PF_X,
                                             .p_vaddr = load_address,
                                             .p_filesz = size,
                                             .p_memsz = size}};
    std::string bytes(reinterpret_cast<const char*>(&headers), sizeof headers);
    for (const Opcode& opcode : code.opcodes) {
        bytes.append(reinterpret_cast<const char*>(&opcode), length_of(opcode));
    }
    return bytes;
}

void run_known_program(const Emulator& emulator, std::vector<std::string> arguments) {
    const std::string bytes = known_program();
    const Descriptor file(checked(memfd_create("known code", MFD_CLOEXEC), "memfd_create"));
    checked(write(file.get(), bytes.data(), bytes.size()), "write");
    arguments.insert(arguments.begin(), {emulator.program, "-cpu", emulator.cpu({.vlen = 128})});
    arguments.push_back(fmt::format("/proc/{}/fd/{}", getpid(), file.get()));
    const Finished finished = run_command(arguments);
    if (finished.succeeded) return;
    throw UnreadableLog(fmt::format("it fails when it is asked for one ({})",
                                    finished.text.substr(0, finished.text.find('\n'))));
}

/// At the start of the known loop, when it has this many passes to make.
bool has_known_values(const Registers& registers, std::uint64_t passes, bool with_vectors) {
    constexpr Register a0 = 10;
    constexpr Register a1 = 11;
    constexpr Register t6 = 31;
    constexpr std::uint64_t e16_m1_ta_ma = 0xc8;
    constexpr std::size_t bytes_of_vector = 16;
    if (registers.program_counter != known_code().addresses()[known_loop] ||
        registers.integers[a0] != passes || registers.integers[a1] != 0x12345000 ||
        registers.integers[t6] != ~std::uint64_t{1}) {
        return false;
    }
    const auto counts_up = [&](std::size_t index) {
        return registers.low_byte(first_vector_register + 2, 2, index) == index;
    };
    return !with_vectors ||
           (registers.vl == 3 && registers.vtype == e16_m1_ta_ma &&
            registers.vector_bytes() == bytes_of_vector && counts_up(1) && counts_up(2));
}

}  // namespace

void require_readable_trace(const Emulator& emulator) {
    using Placed = std::pair<std::uint64_t, Opcode>;
    std::vector<Placed> found;
    LogParser parser([&](const CallTrace& trace) {
        for (const int piece : trace.start.body) {
            const Code& code = trace.pieces[piece].code;
            std::ranges::transform(
                code.addresses(), code.opcodes, std::back_inserter(found),
                [](auto address, auto opcode) { return Placed(address, opcode); });
        }
    });
    EmulatorLog log([&](std::string_view line) { parser.read_line(line); });
    run_known_program(emulator, log.emulator_arguments(LogParser::log_items));
    log.catch_up();
    parser.finish();

    const std::vector<std::uint64_t> addresses = known_code().addresses();
    const auto placed = [&](int place) {
        return Placed(addresses[place], known_opcodes.at(place));
    };
    if (!std::ranges::equal(found, known_path, {}, {}, placed)) {
        throw UnreadableLog("it does not show the instructions that a known program runs");
    }
}

void require_readable_registers(const Emulator& emulator) {
    const bool with_vectors = emulator.can_log_vectors();
    std::vector<Registers> found;
    RegisterLog log(with_vectors, [&](const Registers& registers) { found.push_back(registers); });
    run_known_program(emulator,
                      log.emulator_arguments(emulator, {known_code().addresses()[known_loop]}));
    log.catch_up();
    const auto is_right = [&](const Registers& registers, int passes) {
        return has_known_values(registers, passes, with_vectors);
    };
    if (!std::ranges::equal(found, std::array{3, 2, 1}, is_right)) {
        throw UnreadableLog("it does not show the registers that a known program has");
    }
}

}  // namespace benchrvv
