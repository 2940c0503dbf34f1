#include "driver/inspection/kernel_code.hpp"

#include <cstddef>
#include <deque>
#include <map>
#include <set>
#include <utility>

#include "backend/call/call.h"
#include "driver/inspection/threshold_finder.hpp"

namespace benchrvv::inspection {
namespace {

/// Visits each instruction once, with the registers of the first path that leads to it. A constant
/// that a compiler has loaded for an instruction is the same on every path.
class Walk {
public:
    explicit Walk(ProgramImage& image) : image_(image) {}

    KernelCode from(const std::vector<Address>& functions) {
        for (const Address function : functions) refer_to(function);
        while (!pending_.empty()) {
            auto [address, registers] = pending_.front();
            pending_.pop_front();
            while (is_new_code(address) && step(address, registers)) {
            }
        }
        const std::set<Address> live = with_predecessors(returns_);
        return {{live.begin(), live.end()}, tail_calls_, finder_.thresholds()};
    }

private:
    using Flow = MachineInstruction::Flow;

    bool is_new_code(Address address) {
        const Symbol* const symbol = image_.symbol_at(address);
        return symbol != nullptr && symbol->is_code && symbol->is_users &&
               seen_.insert(address).second;
    }

    /// The code has the address of a function or a variable, and may use whatever that points to.
    void refer_to(Address address) {
        const Symbol* const symbol = image_.symbol_at(address);
        if (symbol == nullptr || !symbol->is_users) return;
        // In assembly, a table may lie among the code, under a label that has no size.
        if (symbol->is_code && (address != symbol->start || !symbol->has_size)) return;
        if (!referred_.insert(symbol).second) return;
        if (symbol->is_code) return pending_.push_back({address, Registers(image_)});
        finder_.see_variable(*symbol);
        for (const Address word : image_.words_at(symbol->start, symbol->end - symbol->start)) {
            const Symbol* const target = image_.symbol_at(word);
            if (target != nullptr && target->start == word) refer_to(word);
        }
    }

    /// Code for a shared library names such a variable by two words: its module, and its offset.
    void refer_to_thread_local(Address entry) {
        constexpr Address bias = 0x800;
        for (const Address offset : image_.words_at(entry + sizeof(Address), sizeof(Address)))
            refer_to(ProgramImage::thread_storage + bias + offset);
    }

    void note_addresses(const MachineInstruction& instruction, const Registers& before,
                        const Registers& after) {
        // An `auipc` alone gives only the upper bits.
        if (instruction.mnemonic == "auipc") return;
        const Content result = after[instruction.destination.number];
        const Symbol* const symbol = image_.symbol_at(result.whole());
        // Code that is not position-independent has addresses as plain constants.
        const bool is_start = symbol != nullptr && std::cmp_equal(symbol->start, result.whole());
        if (result.kind == Content::Kind::address || (result.is_fixed() && is_start))
            refer_to(result.whole());
        const Content base = before[instruction.sources[0].number];
        if (instruction.mnemonic == "ld" && base.kind == Content::Kind::address)
            refer_to(base.whole() + instruction.immediate);
    }

    void go(Address from, Address to, const Registers& registers) {
        predecessors_.emplace(to, from);
        pending_.emplace_back(to, registers);
    }

    /// Gives whether the call comes back.
    bool call(std::optional<Address> target, const Registers& registers) {
        if (!target) return true;
        pending_.emplace_back(*target, registers.in_callee());
        const Symbol* const callee = image_.symbol_at(*target);
        if (callee != nullptr && callee->name == "__tls_get_addr")
            refer_to_thread_local(registers[Registers::first_argument].whole());
        return callee == nullptr || !callee->has_size || image_.may_return(*callee);
    }

    void jump(Address address, std::optional<Address> target, const Registers& registers) {
        const Symbol& function = *image_.symbol_at(address);
        if (target && image_.symbol_at(*target) == &function)
            return go(address, *target, registers);
        if (call(target, registers)) returns_.insert(address);
        const Symbol* const callee = target ? image_.symbol_at(*target) : nullptr;
        if (callee != nullptr && !callee->is_users) tail_calls_.push_back(address);
        if (target) return;
        // It may be a `switch`, whose cases start where nothing falls through.
        for (const Address at : image_.instructions_of(function)) {
            const MachineInstruction& last = image_.instruction_at(at);
            const bool falls_through = last.flow == Flow::onward || last.flow == Flow::branch;
            if (!falls_through && at + last.length < function.end)
                go(address, at + last.length, registers);
        }
    }

    /// Moves on to the next instruction, and gives whether the program can get there.
    bool step(Address& address, Registers& registers) {
        const MachineInstruction& instruction = image_.instruction_at(address);
        const Registers before = registers;
        registers.execute(instruction, address);
        finder_.see(instruction, *image_.symbol_at(address), before);
        note_addresses(instruction, before, registers);

        std::optional<Address> target = address + instruction.immediate;
        if (instruction.is_indirect) {
            const Content base = before[instruction.sources[0].number];
            target = base.whole() + instruction.immediate;
            if (base.kind != Content::Kind::address) target.reset();
        }
        switch (instruction.flow) {
            case Flow::onward:
                break;
            case Flow::branch:
                go(address, address + instruction.immediate, registers);
                break;
            case Flow::call:
                if (!call(target, registers)) return false;
                registers.return_from_call();
                break;
            case Flow::jump:
                jump(address, target, registers);
                return false;
            case Flow::back:
                returns_.insert(address);
                return false;
            case Flow::trap:
                return false;
        }
        predecessors_.emplace(address + instruction.length, address);
        address += instruction.length;
        return true;
    }

    [[nodiscard]] std::set<Address> with_predecessors(std::set<Address> addresses) const {
        std::vector<Address> pending(addresses.begin(), addresses.end());
        while (!pending.empty()) {
            const auto [first, last] = predecessors_.equal_range(pending.back());
            pending.pop_back();
            for (auto edge = first; edge != last; ++edge) {
                if (addresses.insert(edge->second).second) pending.push_back(edge->second);
            }
        }
        return addresses;
    }

    ProgramImage& image_;
    ThresholdFinder finder_;
    std::deque<std::pair<Address, Registers>> pending_;
    std::set<Address> seen_;
    std::set<const Symbol*> referred_;
    /// The instructions that leave their function in the ordinary way.
    std::set<Address> returns_;
    std::vector<Address> tail_calls_;
    std::multimap<Address, Address> predecessors_;
};

}  // namespace

KernelCode find_kernel_code(ProgramImage& image, const std::string& statement) {
    const Symbol* const symbol = image.symbol_named(statement);
    if (symbol == nullptr) return {};
    const auto word_at = [&](Address address) {
        const std::vector<Address> words = image.words_at(address, sizeof(Address));
        return words.empty() ? 0 : words.front();
    };
    std::vector<Address> functions;
    for (Address call = word_at(symbol->start + offsetof(BenchrvvStatement, calls));
         word_at(call + offsetof(BenchrvvCall, signature)) != 0; call += sizeof(BenchrvvCall)) {
        functions.push_back(word_at(call + offsetof(BenchrvvCall, function)));
    }
    KernelCode code = Walk(image).from(functions);
    if (const Address custom = word_at(symbol->start + offsetof(BenchrvvStatement, custom));
        custom != 0)
        code.of_reference =
            Walk(image).from({word_at(custom + offsetof(BenchrvvCustom, reference))}).instructions;
    return code;
}

}  // namespace benchrvv::inspection
