#include "driver/results/table/loops.hpp"

#include <fmt/format.h>

#include "driver/results/escape.hpp"
#include "driver/results/formats/details.hpp"

namespace benchrvv::results {
namespace {

std::string title_of(const Block& block, const Entry& entry, const BackendLabels& labels) {
    std::string title = "hot loop on " + entry.processor;
    for (const std::string& label : {block.label, labels.by_name.at(entry.backend)}) {
        if (!label.empty()) title += ", " + label;
    }
    return title;
}

std::string draw_loop(std::string title, const HottestLoop& loop) {
    if (loop.cycles_per_pass) {
        title += fmt::format(": {:.4g} modelled cycles a pass", *loop.cycles_per_pass);
    }
    if (!loop.bound.empty()) title += "; " + loop.bound;
    std::string text = '\n' + wrapped(printable(title));
    if (!loop.cycles.empty()) text += "  cycles  instruction\n";
    for (const std::string& line : code_with_cycles(loop)) text += "  " + printable(line) + '\n';
    return text;
}

}  // namespace

std::string draw_loops(const Blocks& blocks, const BackendLabels& labels) {
    std::string text;
    for (const Block& block : blocks.list) {
        if (block.priced == nullptr) continue;
        for (const Entry& entry : block.priced->entries) {
            const std::string title = title_of(block, entry, labels);
            if (entry.loop) text += draw_loop(title, *entry.loop);
        }
    }
    return text;
}

}  // namespace benchrvv::results
