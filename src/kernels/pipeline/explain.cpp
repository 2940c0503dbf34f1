#include "kernels/pipeline/explain.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <memory>
#include <string_view>

namespace benchrvv::pipeline {
namespace {

using std::to_string;

void replace_all(std::string& text, std::string_view old, std::string_view replacement) {
    for (auto at = text.find(old); at != std::string::npos; at = text.find(old)) {
        text.replace(at, old.size(), replacement);
    }
}

/// The function's C++ type as the source spells it, so that a search finds its loop.
std::string function_name(const Operation& operation) {
    // Older demanglers do not know `_Float16`, but do know `half`.
    std::string mangled = operation.function->name();
    replace_all(mangled, "DF16_", "Dh");
    const std::unique_ptr<char, decltype(&std::free)> demangled(
        abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), &std::free);
    std::string name = demangled ? demangled.get() : mangled;
    for (const std::string_view scope : {"benchrvv::", "rvv::", "(anonymous namespace)::"}) {
        replace_all(name, scope, "");
    }
    return name;
}

std::string slot_name(std::size_t slot) {
    if (slot == scratch_slot) return "scratch";
    return slot == private_slot ? "private" : argument_name(static_cast<Argument>(slot));
}

std::string shape_text(std::span<const std::int64_t> innermost_first) {
    std::string text;
    for (const std::int64_t size : innermost_first) {
        text.insert(0, to_string(size) + (text.empty() ? "" : "x"));
    }
    return text;
}

std::string step_name(std::size_t index) {
    return "step " + to_string(index + 1);
}

std::string step_line(const Pipeline& pipeline, std::size_t index) {
    const ElementwiseStep& step = pipeline.steps[index];
    std::string inputs;
    for (const Value& input : step.inputs) {
        if (!inputs.empty()) inputs += ", ";
        inputs += input.tensor ? slot_name(pipeline.slots[*input.tensor]) : step_name(input.step);
    }
    return step_name(index) + ": " + function_name(step.operation) + " of (" + inputs + ") as " +
           std::string(name_of(step.result)) +
           (step.output ? " to " + slot_name(pipeline.slots[*step.output]) : "") + "\n";
}

std::string transposer_name(const Transposer& transposer) {
    const std::string fields = to_string(transposer.fields);
    if (transposer.interleaved == Transposer::both) return "copy " + fields + " elements as one";
    return (transposer.interleaved == 0 ? "interleave " : "separate ") + fields +
           (transposer.in_words ? " rows in words" : " rows");
}

/// What a call is made for.
struct Purpose {
    std::string name;
    const Operation* operation;
    std::span<const Variant> variants;
    std::size_t operands;
};

std::vector<Purpose> purposes_of(const Pipeline& pipeline, const Machine& machine) {
    std::vector<Purpose> purposes;
    purposes.reserve(pipeline.steps.size());
    for (const ElementwiseStep& step : pipeline.steps) {
        purposes.push_back({step_name(purposes.size()), &step.operation, step.operation.variants,
                            step.inputs.size() + 1});
    }
    for (const Moves& moves : machine.moves) {
        purposes.push_back({"masked read", &moves.read_rows, moves.read_rows.variants, 2});
        purposes.push_back({"masked write", &moves.write_rows, moves.write_rows.variants, 2});
        purposes.push_back({"copy", &moves.copy, moves.copy.variants, 2});
        purposes.push_back({"gather", &moves.gather, moves.gather.variants, 3});
        for (const Transposer& each : moves.transposers) {
            purposes.push_back({transposer_name(each), &moves.copy, each.variants, 2});
        }
    }
    return purposes;
}

std::string call_text(const Call& call, const std::vector<Purpose>& purposes) {
    constexpr std::array forms{"", " (scalar)", " (held)", " (strided)", " (address)"};
    const auto purpose = std::ranges::find_if(purposes, [&](const Purpose& candidate) {
        return candidate.operation->constants.data() == call.constants &&
               std::ranges::count(candidate.variants, call.loop, &Variant::loop) > 0;
    });
    assert(purpose != purposes.end());
    const Variant& variant = *std::ranges::find(purpose->variants, call.loop, &Variant::loop);
    std::string text = purpose->name + ", " + to_string(call.strips) + " x " +
                       to_string(call.lanes) + (call.tail > 0 ? " + " + to_string(call.tail) : "") +
                       " lanes at LMUL " + to_string(variant.lmul) + ":";
    for (std::size_t stream = 0; stream < purpose->operands; ++stream) {
        text += stream == 0 ? " " : stream == 1 ? " <- " : ", ";
        text += slot_name(call.streams[stream].slot) +
                forms.at(static_cast<std::size_t>(variant.forms[stream]));
    }
    return text;
}

/// Neighbouring calls that differ only in their addresses share a line.
std::string call_lines(std::string_view indent, const std::vector<Call>& calls,
                       const std::vector<Purpose>& purposes) {
    std::string lines;
    for (auto first = calls.begin(); first != calls.end();) {
        const std::string text = call_text(*first, purposes);
        const auto end = std::find_if(first, calls.end(), [&](const Call& call) {
            return call_text(call, purposes) != text;
        });
        lines += std::string(indent) + text;
        lines += end - first > 1 ? ", in each of " + to_string(end - first) + " calls\n" : "\n";
        first = end;
    }
    return lines;
}

}  // namespace

std::string explain(const Pipeline& pipeline, const Phase& phase, const Machine& machine) {
    std::string text;
    for (std::size_t step = 0; step < pipeline.steps.size(); ++step) {
        text += step_line(pipeline, step);
    }
    const std::vector<Purpose> purposes = purposes_of(pipeline, machine);
    for (std::size_t thread = 0; thread < phase.size(); ++thread) {
        for (const Program& program : phase[thread]) {
            const std::span sizes = program.tile.sizes;
            const std::int64_t count = program.tiles.elements();
            if (phase.size() > 1) text += "thread " + to_string(thread) + ": ";
            text += to_string(count) + (count == 1 ? " tile of " : " tiles of ") +
                    shape_text(sizes) + ", in rows of " +
                    shape_text(sizes.first(program.tile.row_axes)) + "\n";
            text += call_lines("  setup: ", program.setup, purposes);
            text += call_lines("  ", program.calls, purposes);
        }
    }
    return text;
}

}  // namespace benchrvv::pipeline
