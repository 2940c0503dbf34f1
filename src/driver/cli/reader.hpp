#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "driver/cli/idle_options.hpp"
#include "driver/cli/option_table.hpp"
#include "driver/cli/run_settings.hpp"
#include "driver/cli/split_values.hpp"
#include "driver/cli/state.hpp"
#include "driver/cli/tokens.hpp"
#include "driver/cli/typed_promises.hpp"

namespace benchrvv::cli {

/// What only the first reading of a command gathers and checks.
struct Survey {
    RunSettings run_settings;
    IdleOptions idle_options;
    SplitValues split_values;
};

/// Reads a command from left to right. It throws InputError for a mistake.
class Reader {
public:
    /// Without a survey, it passes over the run-wide options and only yields the groups.
    Reader(std::span<const Token> arguments, Files& files, OptionTable& table,
           Survey* survey = nullptr)
        : tokens_(arguments, files), files_(&files), table_(&table), survey_(survey) {}

    std::optional<Group> next();

    /// After the last group: the sweep, if a driver has been named and there has been no case.
    std::optional<Group> implied_sweep();

    /// After the last group: the one that mode A makes of options that no descriptor follows.
    std::optional<Group> implied_group();

    /// After the last group of an `--expect-fail` file, which is not surveyed.
    void refuse_trailing_kinds() const;

    [[nodiscard]] const State& state() const { return state_; }
    /// Whether there has been a descriptor or a batch.
    [[nodiscard]] bool has_cases() const { return has_descriptor_ || tokens_.has_included(); }

private:
    Group group_for(Token descriptor);
    void take_option(const Token& token, std::string_view word);
    bool passes_over(const Token& token, const std::string& name);
    bool takes_as_values(const std::string& name, const std::string& value);
    void steer(const Token& token, const Setting& setting);
    void choose_driver(const Token& token, const Family& family);
    void restore_defaults(const Token& cause);

    TokenStream tokens_;
    Files* files_;
    OptionTable* table_;
    Survey* survey_;

    State state_;
    TypedPromises promises_;
    bool has_descriptor_ = false;
    /// Whether a driver or one of its options came after the last descriptor.
    bool options_trail_ = false;
    bool filter_is_from_file_ = false;
    /// A `--fails-as` that no descriptor has met yet.
    std::optional<Token> trailing_kinds_;
};

}  // namespace benchrvv::cli
