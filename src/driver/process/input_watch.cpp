#include "driver/process/input_watch.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include <fmt/format.h>

namespace benchrvv {

InputWatch::InputWatch(const Problem& problem, const TensorMemory& memory)
    : problem_(&problem), memory_(&memory) {
    const auto is_poison = [poison = memory.staging().poison()](std::byte byte) {
        return byte == poison;
    };
    for (const Argument argument : problem.arguments()) {
        if (problem.access[argument] == Access::read_write || problem.declared(argument).is_updated)
            continue;
        const std::span bytes(static_cast<const std::byte*>(memory.outputs()[argument]),
                              problem.tensors[argument].bytes());
        if (problem.reads(argument) ||
            (problem.custom_part().has_setup && !std::ranges::all_of(bytes, is_poison)))
            copies_[argument].assign(bytes.begin(), bytes.end());
    }
}

std::vector<Argument> InputWatch::check(bool is_reference) const {
    std::vector<Argument> updated;
    for (const auto& [argument, before] : copies_) {
        const auto* const now = static_cast<const std::byte*>(memory_->outputs()[argument]);
        if (before.empty() || std::memcmp(before.data(), now, before.size()) == 0) continue;
        const bool is_generated = problem_->reads(argument);
        if (!is_generated && (is_reference || problem_->writes(argument))) {
            updated.push_back(argument);
            continue;
        }
        const auto place = std::mismatch(before.begin(), before.end(), now).second - now;
        throw Failure(
            FailureKind::input_modified,
            fmt::format("the kernel changed an input at byte {} of {}{}", place,
                        problem_->name(argument), is_generated ? "" : ", which --setup made"));
    }
    return updated;
}

}  // namespace benchrvv
