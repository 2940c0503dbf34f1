#include "driver/model/measured.hpp"

#include <algorithm>
#include <bitset>
#include <climits>
#include <cmath>
#include <unordered_map>

#include "driver/model/scoreboard.hpp"

namespace benchrvv {
namespace {

/// A unit that is this busy is what limits a loop.
constexpr double saturated = 0.85;
constexpr int steady_passes = 32;

double to_two_places(double value) {
    return std::round(value * 100) / 100;
}

std::string_view words_for(Unit unit) {
    switch (unit) {
        case Unit::front_end:
            return "instruction issue";
        case Unit::scalar_memory:
            return "scalar loads and stores";
        case Unit::scalar_multiply:
            return "scalar multiplication";
        case Unit::scalar_float:
            return "scalar floating point";
        case Unit::scalar_divide:
            return "scalar division";
        case Unit::splitter:
            return "vector issue";
        case Unit::first_pipe:
        case Unit::second_pipe:
            return "vector arithmetic";
        case Unit::memory_pipe:
            break;
    }
    return "vector loads and stores";
}

}  // namespace

std::vector<std::string> listing_of(const CallTrace& trace, const Path& path) {
    std::vector<std::string> lines;
    for (const int piece : path) {
        for (const Opcode opcode : trace.pieces[piece].code.opcodes) {
            lines.push_back(assembly_of(opcode).text);
        }
    }
    return lines;
}

/// One scoreboard on its way through pieces of the trace.
class DecodedTrace::Run {
public:
    Run(const DecodedTrace& trace, const MeasuredCore& core) : trace_(trace), board_(core) {}

    /// `visit` gets each instruction's piece, its index there, and its cycles if it has a price.
    template <class Visit>
    void follow(const Path& path, Visit visit) {
        for (const int place : path) {
            const Piece& piece = trace_.pieces_[place];
            if (next_address_ != 0 && piece.address != next_address_) board_.jump();
            next_address_ = piece.end;
            for (std::size_t index = 0; index < piece.instructions.size(); ++index) {
                visit(place, index, board_.run(piece.instructions[index]));
            }
        }
    }

    void follow(const Path& path) {
        follow(path, [](int, std::size_t, std::optional<double>) {});
    }

    [[nodiscard]] const Scoreboard& board() const { return board_; }

private:
    const DecodedTrace& trace_;
    Scoreboard board_;
    std::uint64_t next_address_ = 0;
};

DecodedTrace::DecodedTrace(const CallTrace& trace) : trace_(trace) {
    std::unordered_map<Opcode, Instruction> known;
    for (const ExecutedCode& executed : trace.pieces) {
        const Code& code = executed.code;
        Piece piece{.address = code.address, .end = code.end()};
        for (const Opcode opcode : code.opcodes) {
            const auto [entry, is_new] = known.try_emplace(opcode);
            if (is_new) entry->second = decode(assembly_of(opcode).text);
            piece.instructions.push_back(entry->second);
        }
        pieces_.push_back(std::move(piece));
    }
}

Estimate DecodedTrace::estimate(const MeasuredCore& core) const {
    Estimate estimate;
    const auto add = [&](const Window& window) {
        Run run(*this, core);
        run.follow(window.lead_in);
        const double before = run.board().cycles();
        run.follow(window.body, [&](int place, std::size_t index, std::optional<double> cycles) {
            if (cycles) return;
            estimate.unpriced += window.weight;
            const Opcode opcode = trace_.pieces[place].code.opcodes[index];
            estimate.unpriced_names.insert(assembly_of(opcode).name());
        });
        estimate.cycles += window.weight * (run.board().cycles() - before);
    };
    add(trace_.start);
    std::ranges::for_each(trace_.samples, add);
    return estimate;
}

HottestLoop DecodedTrace::describe(const Loop& loop, const MeasuredCore& core) const {
    Run run(*this, core);
    if (const auto setter = trace_.pieces[loop.path.front()].type_setter) run.follow({*setter});
    for (int pass = 0; pass < steady_passes; ++pass) run.follow(loop.path);
    const Scoreboard before = run.board();

    HottestLoop described{.code = listing_of(trace_, loop.path)};
    run.follow(loop.path, [&](int, std::size_t, std::optional<double> cycles) {
        if (!cycles) described.code[described.cycles.size()] += "  # no price";
        described.cycles.push_back(to_two_places(cycles.value_or(0)));
    });
    for (int pass = 1; pass < steady_passes; ++pass) run.follow(loop.path);

    const double cycles = run.board().cycles() - before.cycles();
    const auto busy = [&](Unit unit) {
        return run.board().busy_cycles(unit) - before.busy_cycles(unit);
    };
    const Unit busiest = std::ranges::max(all_of<Unit>(), {}, busy);
    described.cycles_per_pass = to_two_places(cycles / steady_passes);
    described.bound = busy(busiest) >= saturated * cycles
                          ? std::string(words_for(busiest))
                          : "waiting for results, then " + std::string(words_for(busiest));
    return described;
}

Accesses DecodedTrace::accesses(int vlen) const {
    using enum VectorClass;
    constexpr Register stack_pointer = 2;
    double registers = 0;
    double scattered = 0;
    for (std::size_t place = 0; place < pieces_.size(); ++place) {
        const ExecutedCode& executed = trace_.pieces[place];
        VectorType type;
        if (executed.type_setter) {
            type = pieces_[*executed.type_setter].instructions.back().vector_type.value_or(type);
        }
        // A spill adds an offset to the stack pointer first.
        std::bitset<register_count> on_stack(1U << stack_pointer);
        for (const Instruction& instruction : pieces_[place].instructions) {
            const bool uses_stack =
                std::ranges::any_of(instruction.sources,
                                    [&](const Operand& source) { return on_stack[source.number]; });
            const std::optional<VectorClass> kind = instruction.vector_class;
            if (!kind && instruction.destination.number != 0) {
                on_stack[instruction.destination.number] =
                    uses_stack && instruction.scalar_class == ScalarClass::integer;
            }
            if (!kind || !accesses_memory(*kind) || uses_stack) continue;
            const double moved =
                std::ldexp(static_cast<double>(executed.executions), instruction.size.group(type)) *
                instruction.fields;
            registers += moved;
            if (*kind > first_fault_load && *kind != pair_load && *kind != pair_store)
                scattered += moved;
        }
    }
    return {registers * vlen / CHAR_BIT, registers == 0 ? 0 : scattered / registers};
}

}  // namespace benchrvv
