#include "driver/cli/idle_options.hpp"

#include <string_view>

#include "driver/grammar/text.hpp"
#include "driver/grammar/tier.hpp"

namespace benchrvv::cli {
namespace {

bool is_filter(std::string_view slot) {
    return slot == "match" || slot == "impl";
}

/// Whether an option can hold for the next driver too.
bool may_outlast_driver(std::string_view slot) {
    return is_filter(slot) || slot == "perf-template" || slot == "accept" || slot == "range" ||
           slot == tier_option;
}

}  // namespace

void IdleOptions::note_option(const Token& token, const Setting& setting) {
    const std::string slot = setting.name == "skip-impl" ? "impl" : setting.name;
    if (setting.scope == Scope::driver || may_outlast_driver(slot)) {
        await_descriptor(token, slot);
    } else if (slot == "reset") {
        drop("match", token);
        drop("impl", token);
    } else if (slot == "batch") {
        unused_driver_.reset();
    }
}

void IdleOptions::await_descriptor(const Token& token, const std::string& slot) {
    if (!token.file.empty() || is_filter(slot)) drop(slot, token);
    // One argument replaces another, as in benchdnn, but the user may expect them to add up.
    const auto earlier = waiting_.find(slot);
    if (token.file.empty() && earlier != waiting_.end() && earlier->second.file.empty() &&
        earlier->second.text != token.text && !token.text.ends_with('=')) {
        earlier->second.warn(fmt::format("it has no effect: {} replaces it", quote(token.text)));
    }
    waiting_.erase(slot);
    if (!token.text.ends_with('=')) waiting_.emplace(slot, token);
}

void IdleOptions::drop(const std::string& slot, const Token& cause) {
    const auto lost = waiting_.extract(slot);
    if (lost.empty() || !lost.mapped().file.empty() || lost.mapped().text == cause.text) return;
    const std::string problem = fmt::format("it has no effect: {} ({}) undoes it before any case",
                                            quote(cause.text), cause.place());
    // Losing a filter only runs more cases, and benchdnn users' scripts do it all the time.
    if (!is_filter(slot)) lost.mapped().reject(problem);
    lost.mapped().warn(problem);
}

void IdleOptions::note_driver(const Token& token, bool is_another) {
    if (!token.file.empty()) return;
    if (unused_driver_ && is_another) {
        unused_driver_->reject(fmt::format(
            "it has no effect: {} follows before any descriptor or batch", quote(token.text)));
    }
    unused_driver_ = token;
}

void IdleOptions::note_defaults_restored(const Token& cause, std::span<const std::string> ended) {
    for (const auto& [slot, token] : std::map(waiting_)) {
        if (!may_outlast_driver(slot)) drop(slot, cause);
    }
    for (const std::string& slot : ended) drop(slot, cause);
}

void IdleOptions::pass_descriptor() {
    unused_driver_.reset();
    waiting_.clear();
}

void IdleOptions::finish() const {
    for (const auto& [slot, token] : waiting_) {
        constexpr std::string_view cause =
            "it has no effect: no descriptor follows it, and options act from left to right";
        if (token.file.empty()) token.reject(cause);
        token.warn(cause);
    }
}

}  // namespace benchrvv::cli
