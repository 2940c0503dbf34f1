#include "driver/model/llvm.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include <fmt/format.h>

#include "driver/model/segments.hpp"
#include "driver/process/command.hpp"

namespace benchrvv {
namespace {

constexpr const char* all_features =
    "-mattr=+m,+a,+f,+d,+c,+v,+zfh,+zfa,+zvfh,+zvfbfmin,+zba,+zbb,+zbs,+zicond,+zcb,+zvbb";

// Instructions times `vsetvli`s: at this many, their cost equals that of starting llvm-mca again.
constexpr std::int64_t max_batch_work = 1'500'000;

struct Summary {
    std::int64_t instructions = 0;
    std::int64_t cycles = 0;
};

/// One summary for each region of the text, in the order of their beginnings.
std::vector<Summary> analyze(const std::string& analyzer, const std::string& cpu,
                             const std::string& text) {
    std::istringstream report(
        output_of({analyzer, "-mtriple=riscv64", "-mcpu=" + cpu, all_features, "-iterations=1",
                   "-call-latency=1", "-skip-unsupported-instructions=any", "-all-views=false",
                   "-summary-view"},
                  text));
    std::vector<Summary> summaries;
    Summary summary;
    for (std::string word; report >> word;) {
        if (word == "Instructions:") report >> summary.instructions;
        if (word == "Cycles:" && report >> summary.cycles) summaries.push_back(summary);
    }
    return summaries;
}

/// Two regions: the lead-in with the body, and the lead-in alone. llvm-mca refuses an empty one,
/// so both start with a `nop`.
std::string regions_of(const Segment& segment, const Disassembly& disassembly) {
    const auto listing = [&](const std::vector<Opcode>& opcodes) {
        std::string text;
        for (const Opcode opcode : opcodes) text.append(disassembly.at(opcode)).push_back('\n');
        return text;
    };
    return fmt::format(
        "# LLVM-MCA-BEGIN all\n# LLVM-MCA-BEGIN lead_in\nnop\n{}# LLVM-MCA-END lead_in\n"
        "{}# LLVM-MCA-END all\n",
        listing(segment.lead_in), listing(segment.body));
}

/// How many of the first segments are worth one start of llvm-mca.
std::size_t batch_size(std::span<const Segment> segments) {
    std::int64_t instructions = 0;
    std::int64_t type_changes = 0;
    std::size_t count = 0;
    for (const Segment& segment : segments) {
        for (const auto* part : {&segment.lead_in, &segment.body}) {
            instructions += std::ssize(*part);
            type_changes += std::ranges::count_if(*part, sets_vector_type);
        }
        ++count;
        if (instructions * type_changes > max_batch_work) break;
    }
    return count;
}

/// As llvm-mc reads it. The brackets keep an unknown instruction from swallowing the next.
std::string bytes_of(Opcode opcode) {
    std::string text = "[";
    for (int byte = 0; byte < length_of(opcode); ++byte) {
        text += fmt::format(" {:#x}", opcode >> (8 * byte) & 0xff);
    }
    return text + "]\n";
}

}  // namespace

std::optional<Llvm> Llvm::find() {
    const char* setting = std::getenv("BENCHRVV_MCA");
    Llvm llvm;
    llvm.analyzer_ = setting != nullptr ? setting : "llvm-mca-22";
    const std::string_view stem = "llvm-mca";
    const std::size_t position = llvm.analyzer_.rfind(stem);
    if (position == std::string::npos) return std::nullopt;
    llvm.disassembler_ = std::string(llvm.analyzer_).replace(position, stem.size(), "llvm-mc");
    try {
        std::istringstream words(output_of({llvm.analyzer_, "--version"}));
        for (std::string word; word != "version" && words >> word;) {
        }
        words >> llvm.version_;
        output_of({llvm.disassembler_, "--version"});
    } catch (const std::system_error&) {
        return std::nullopt;
    }
    return llvm;
}

bool Llvm::models(const std::string& cpu) const {
    // "native" and "help" are words of llvm-mca's own, and "" is its default.
    return cpu != "native" && cpu != "help" && !cpu.empty() &&
           analyze(analyzer_, cpu, "nop\n").size() == 1;
}

Disassembly Llvm::disassemble(std::span<const Opcode> opcodes) const {
    return disassemble_for(all_features, opcodes);
}

std::vector<Opcode> Llvm::unknown_to(const std::string& cpu, std::vector<Opcode> opcodes) const {
    if (opcodes.empty()) return {};
    const Disassembly disassembly = disassemble_for("-mcpu=" + cpu, opcodes);
    std::erase_if(opcodes, [&](Opcode opcode) { return !disassembly.at(opcode).starts_with('#'); });
    return opcodes;
}

Disassembly Llvm::disassemble_for(const std::string& target,
                                  std::span<const Opcode> opcodes) const {
    const std::set<Opcode> distinct(opcodes.begin(), opcodes.end());
    // An unknown opcode prints nothing, so a marker, which no call holds, follows each.
    std::string bytes;
    for (const Opcode opcode : distinct) bytes += bytes_of(opcode) + bytes_of(end_marker);
    std::istringstream listing(
        output_of({disassembler_, "--disassemble", "-triple=riscv64", target}, bytes));

    Disassembly disassembly;
    for (const Opcode opcode : distinct) {
        std::string& text = disassembly[opcode] = fmt::format("# unknown: {:#x}", opcode);
        for (std::string line; std::getline(listing >> std::ws, line);) {
            std::ranges::replace(line, '\t', ' ');
            if (line == "slti zero, zero, 1442") break;
            text = line;
        }
    }
    if (!listing) throw std::runtime_error(disassembler_ + " could not disassemble the trace");
    return disassembly;
}

Estimate Llvm::estimate(const CallTrace& trace, const std::string& cpu) const {
    const std::vector<Segment> segments = cut_into_segments(trace);
    std::vector<Opcode> opcodes;
    for (const Segment& segment : segments) {
        opcodes.insert(opcodes.end(), segment.lead_in.begin(), segment.lead_in.end());
        opcodes.insert(opcodes.end(), segment.body.begin(), segment.body.end());
    }
    const Disassembly disassembly = disassemble(opcodes);
    Estimate estimate;
    for (std::span<const Segment> rest = segments; !rest.empty();) {
        const std::span<const Segment> batch = rest.first(batch_size(rest));
        rest = rest.subspan(batch.size());
        std::string text;
        for (const Segment& segment : batch) text += regions_of(segment, disassembly);
        const std::vector<Summary> summaries = analyze(analyzer_, cpu, text);
        if (summaries.size() != 2 * batch.size()) {
            throw std::runtime_error(analyzer_ + " could not model the trace");
        }
        for (std::size_t index = 0; index < batch.size(); ++index) {
            const Segment& segment = batch[index];
            const Summary& all = summaries[2 * index];
            // The first segment pays for filling the pipeline.
            const Summary lead_in =
                segment.lead_in.empty() ? Summary{.instructions = 1} : summaries[2 * index + 1];
            const std::int64_t priced = all.instructions - lead_in.instructions;
            estimate.cycles += segment.weight * static_cast<double>(all.cycles - lead_in.cycles);
            estimate.unpriced +=
                segment.weight * static_cast<double>(std::ssize(segment.body) - priced);
        }
    }
    return estimate;
}

}  // namespace benchrvv
