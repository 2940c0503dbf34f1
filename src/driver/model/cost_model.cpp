#include "driver/model/cost_model.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"
#include "driver/message.hpp"
#include "driver/model/measured.hpp"

namespace benchrvv {
namespace {

/// Raise it when a change to the scoreboard or the classes moves the cycles of a core file.
constexpr int scoreboard_version = 1;

/// More than a pool of idle threads would run.
constexpr double max_share_of_other_threads = 0.02;
/// One instruction can cost as much as a hundred others.
constexpr double max_share_unpriced = 0.01;
constexpr std::size_t max_names_in_note = 5;

double to_four_places(double value) {
    return std::round(value * 1e4) / 1e4;
}

double scaled(double traced, const Workload& workload) {
    if (workload.elements == workload.traced_elements) return std::round(traced);
    return std::round(traced * static_cast<double>(workload.elements) /
                      static_cast<double>(workload.traced_elements));
}

std::optional<double> per_element(double total, const Workload& workload) {
    if (workload.elements == 0) return std::nullopt;
    return to_four_places(total / static_cast<double>(workload.elements));
}

void add_note(Model& model, const std::string& note) {
    model.note += (model.note.empty() ? "" : "; ") + note;
}

void add_instructions(Model& model, const CallTrace& trace, const Workload& workload) {
    model.instructions = scaled(static_cast<double>(trace.instructions), workload);
    model.instructions_per_element = per_element(*model.instructions, workload);
    if (workload.traced_elements != workload.elements) {
        model.traced_elements = workload.traced_elements;
        add_note(model, fmt::format("scaled from a call on {} elements", workload.traced_elements));
    }
}

void add_cycles(Model& model, const CallTrace& trace, const Estimate& estimate,
                const Workload& workload) {
    if (estimate.unpriced > 0) {
        model.unmodelled_instructions = std::llround(scaled(estimate.unpriced, workload));
        const auto some = std::views::take(estimate.unpriced_names, max_names_in_note);
        const std::string names = some.empty() ? "" : fmt::format(" ({})", fmt::join(some, ", "));
        const double share = estimate.unpriced / static_cast<double>(trace.instructions);
        if (share > max_share_unpriced) {
            return add_note(model, fmt::format("no cycles: {}'s model lacks {:.0f}% of the "
                                               "instructions{}",
                                               model.cpu, 100 * share, names));
        }
        add_note(model, fmt::format("cycles leave out {} instructions that {}'s model lacks{}",
                                    *model.unmodelled_instructions, model.cpu, names));
    }
    model.cycles = scaled(estimate.cycles, workload);
    model.cycles_per_element = per_element(*model.cycles, workload);
    if (!trace.samples.empty()) {
        std::int64_t priced = std::ssize(trace.opcodes_of(trace.start.body));
        for (const Window& sample : trace.samples)
            priced += std::ssize(trace.opcodes_of(sample.body));
        model.modelled_instructions = priced;
    }
}

}  // namespace

CostModel::CostModel(std::span<const Core> cores, bool shows_loop) : shows_loop_(shows_loop) {
    if (std::ranges::all_of(cores, [](const Core& core) { return core.measured != nullptr; }))
        return;
    llvm_ = Llvm::find();
    if (!llvm_) {
        tell(
            "benchrvv: where llvm-mca is the model, only instructions are counted. For cycles, "
            "install llvm-22, or set BENCHRVV_MCA to its llvm-mca.");
        return;
    }
    for (const Core& core : cores) {
        if (!core.measured && !llvm_->models(core.name)) {
            throw InputError(
                fmt::format("--cpu={}: this llvm-mca has no model of such a riscv64 core; "
                            "`llvm-mca-22 -mtriple=riscv64 -mcpu=help` lists names",
                            core.name));
        }
    }
}

double CostModel::cycles(const CallTrace& trace, const Core& core) const {
    if (core.measured) return DecodedTrace(trace).estimate(*core.measured).cycles;
    return llvm_ ? llvm_->estimate(trace, core.name).cycles : 0;
}

Model CostModel::heading(const Core& core) const {
    if (!core.measured) {
        return {.cpu = core.name, .source = "llvm", .version = llvm_ ? llvm_->version() : ""};
    }
    return {.cpu = core.name,
            .source = "measured",
            .version = fmt::format("{}.{}", scoreboard_version, core.measured->version)};
}

Lacking CostModel::lacking_on(const Core& core, const CallTrace& trace) const {
    if (core.own_extensions) return lacking_in(trace, *core.own_extensions);
    if (!llvm_) return {};
    std::vector<Opcode> beyond_base;
    std::ranges::copy_if(trace.distinct_opcodes(), std::back_inserter(beyond_base),
                         [](Opcode opcode) {
                             const Assembly assembly = assembly_of(opcode);
                             return !assembly.extensions.empty() || !assembly.is_known();
                         });
    Lacking lacking;
    for (const Opcode opcode : llvm_->unknown_to(core.name, beyond_base)) {
        add_lacking(lacking, opcode);
    }
    return lacking;
}

Model CostModel::without_figures(const Core& core, const std::string& why) const {
    Model model = heading(core);
    model.note = "no figure: " + why;
    return model;
}

Model CostModel::describe(const CallTrace& trace, const Core& core,
                          const Workload& workload) const {
    if (static_cast<double>(trace.other_threads) >
        max_share_of_other_threads * static_cast<double>(trace.instructions)) {
        return without_figures(core,
                               "the call hands work to another thread, and one core is modelled");
    }
    Model model = heading(core);
    add_instructions(model, trace, workload);
    const std::optional<Loop> loop = shows_loop_ ? hottest_loop(trace) : std::nullopt;
    if (const Lacking lacking = lacking_on(core, trace); !lacking.empty()) {
        add_note(model, fmt::format("no cycles: {} lacks {}", core.name, words_for(lacking)));
        if (loop) model.hottest_loop = {.code = listing_of(trace, loop->path)};
    } else if (core.measured) {
        const DecodedTrace decoded(trace);
        add_cycles(model, trace, decoded.estimate(*core.measured), workload);
        if (model.cycles && workload.footprint) {
            Accesses accesses = decoded.accesses(core.vlen);
            accesses.bytes = scaled(accesses.bytes, workload);
            model.memory =
                memory_cost(*core.measured, *workload.footprint, accesses, *model.cycles);
        }
        if (loop) model.hottest_loop = decoded.describe(*loop, *core.measured);
    } else {
        if (llvm_) add_cycles(model, trace, llvm_->estimate(trace, core.name), workload);
        if (model.cycles) add_note(model, "llvm-mca's cycles are not checked against hardware");
        if (!llvm_) add_note(model, "no cycles without llvm-mca: install llvm-22");
        if (loop) model.hottest_loop = {.code = listing_of(trace, loop->path)};
    }
    if (loop) model.hottest_loop->share = to_four_places(loop->share);
    return model;
}

}  // namespace benchrvv
