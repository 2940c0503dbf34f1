// Finds a descriptor that may have been meant as the value of the option before it, as in `-v 2`.
#pragma once

#include <optional>
#include <string>

#include "driver/cli/option_table.hpp"
#include "driver/cli/state.hpp"

namespace benchrvv::cli {

class SplitValues {
public:
    /// Call this when another option begins.
    void close_option() { open_.reset(); }
    /// `state` is as it was before the option.
    void note_option(const Token& token, const Setting& setting, bool has_value,
                     const State& state);
    /// If the descriptor would complete the option before it, this warns, throws InputError, or
    /// keeps the doubt for `refuse_doubt`.
    void check_descriptor(const Token& descriptor, const Family* family, OptionTable& table);
    /// Call this once the command could run without the doubtful descriptor. Until then it has only
    /// one reading.
    void refuse_doubt() const;

private:
    /// An option that the next word might complete.
    struct OpenOption {
        Token token;
        std::string name;
        std::string value_so_far;
    };

    std::optional<OpenOption> open_;
    /// The message that is held back.
    std::string doubt_;
};

}  // namespace benchrvv::cli
