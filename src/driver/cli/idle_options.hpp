// Finds the options that have no effect, because they are undone or the command ends before a
// descriptor meets them. A typed one is refused with InputError; some only get a warning.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "driver/cli/option_table.hpp"
#include "driver/cli/tokens.hpp"

namespace benchrvv::cli {

class IdleOptions {
public:
    /// Call this once an option has been taken.
    void note_option(const Token& token, const Setting& setting);
    /// Options that replace each other share a `slot`.
    void await_descriptor(const Token& token, const std::string& slot);
    void note_driver(const Token& token, bool is_another);
    /// A driver or a reset has undone the driver's options, and those named in `ended`.
    void note_defaults_restored(const Token& cause, std::span<const std::string> ended);
    void pass_descriptor();
    /// Call this at the end of the command.
    void finish() const;

private:
    void drop(const std::string& slot, const Token& cause);

    /// A driver on the command line that has had no descriptor and no batch yet.
    std::optional<Token> unused_driver_;
    /// The options that no descriptor has met yet, by their slots.
    std::map<std::string, Token> waiting_;
};

}  // namespace benchrvv::cli
