#include "driver/model/cost_model.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "driver/error.hpp"

namespace benchrvv {
namespace {

double ratio(std::int64_t whole, std::int64_t part) {
    return part == 0 ? 1 : static_cast<double>(whole) / static_cast<double>(part);
}

double to_four_places(double value) {
    return std::round(value * 1e4) / 1e4;
}

}  // namespace

CostModel::CostModel(const Options& options)
    : cores_(chosen_cores(options)), llvm_(Llvm::find()), shows_loop_(options.verbosity > 0) {
    if (options.threads != 1) {
        throw InputError("--mode=M models one core: leave out --threads");
    }
    if (!llvm_) {
        fmt::print(stderr,
                   "benchrvv: counting instructions only. For cycles, install llvm-22, or set "
                   "BENCHRVV_MCA to its llvm-mca.\n");
        return;
    }
    for (const Core& core : cores_) {
        if (!llvm_->models(core.name)) {
            throw InputError(
                fmt::format("--cpu={}: this llvm-mca has no model of such a riscv64 core; "
                            "`llvm-mca-22 -mtriple=riscv64 -mcpu=help` lists names",
                            core.name));
        }
    }
}

Json CostModel::describe(const CallTrace& trace, const std::string& cpu, std::int64_t elements,
                         std::int64_t traced_elements) const {
    Json model = {{"cpu", cpu}};
    const auto add_total = [&](const std::string& name, double traced) {
        const std::int64_t total = std::llround(traced * ratio(elements, traced_elements));
        model[name] = total;
        if (elements != 0) model[name + "_per_element"] = to_four_places(ratio(total, elements));
    };
    add_total("instructions", static_cast<double>(trace.instructions));

    std::vector<std::string> notes;
    if (traced_elements != elements) {
        model["traced_elements"] = traced_elements;
        notes.push_back(fmt::format("scaled from a call on {} elements", traced_elements));
    }
    if (llvm_) {
        const Estimate estimate = llvm_->estimate(trace.stream, cpu);
        const std::int64_t modelled = std::ssize(trace.stream);
        add_total("cycles",
                  static_cast<double>(estimate.cycles) * ratio(trace.instructions, modelled));
        if (modelled != trace.instructions) {
            model["modelled_instructions"] = modelled;
            notes.push_back(fmt::format("cycles scaled from the first {} instructions", modelled));
        }
        if (estimate.unmodelled != 0) {
            model["unmodelled_instructions"] = estimate.unmodelled;
            notes.push_back(fmt::format("cycles leave out {} instructions that {}'s model lacks",
                                        estimate.unmodelled, cpu));
        }
    } else {
        notes.emplace_back("no cycles without llvm-mca: install llvm-22");
    }
    if (!notes.empty()) model["note"] = fmt::format("{}", fmt::join(notes, "; "));
    if (shows_loop_) {
        if (const auto loop = hottest_loop(trace)) model["hottest_loop"] = describe(*loop);
    }
    return model;
}

Json CostModel::describe(const Loop& loop) const {
    const Disassembly disassembly = llvm_ ? llvm_->disassemble(loop.opcodes) : Disassembly();
    std::vector<std::string> code(loop.opcodes.size());
    std::ranges::transform(loop.opcodes, code.begin(), [&](Opcode opcode) {
        return llvm_ ? disassembly.at(opcode) : fmt::format(".insn {:#x}", opcode);
    });
    return {{"share", to_four_places(loop.share)}, {"code", code}};
}

}  // namespace benchrvv
