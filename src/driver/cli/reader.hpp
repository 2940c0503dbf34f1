// benchdnn's left-to-right state: options change it, and a descriptor takes it as it stands.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "driver/cli/option_table.hpp"
#include "driver/cli/pattern.hpp"
#include "driver/cli/run_settings.hpp"
#include "driver/cli/standard_sweep.hpp"
#include "driver/cli/tokens.hpp"

namespace benchrvv::cli {

struct State {
    const Family* family = nullptr;
    /// The list of each axis of the family.
    std::vector<Choices> lists;
    std::shared_ptr<const Pattern> match;
    ImplementationFilter filter;
    UserContract contract;
    std::string perf_template;
    /// From `--fails-as`.
    std::vector<std::string> failure_kinds;
    /// For a driver that we lack: the last word for each of its options, which nothing reads.
    std::map<std::string, std::string> unread_options;
};

/// A descriptor and the options that hold for it.
struct Group {
    Token descriptor;
    State state;
};

/// Reads a command from left to right. It throws InputError for a mistake.
class Reader {
public:
    enum class Purpose : std::uint8_t {
        /// Gathers the run-wide options, and reports every option that has no effect.
        survey,
        /// Only yields the groups.
        walk,
    };

    Reader(std::span<const Token> arguments, Files& files, OptionTable& table, Purpose purpose)
        : tokens_(arguments, files), files_(&files), table_(&table), purpose_(purpose) {}

    std::optional<Group> next();

    /// After the last group: the one that mode A makes of options that no descriptor follows.
    std::optional<Group> implied_group();

    /// After the last group of an `--expect-fail` file, which is not surveyed.
    void refuse_trailing_kinds() const;

    /// After the last group: refuses a command with no case, or with options that came too late.
    void finish();

    /// Whether the groups were those of the standard sweep, which stands in for a descriptor.
    [[nodiscard]] bool is_standard_sweep() const { return is_standard_sweep_; }
    [[nodiscard]] const RunSettings& run_settings() const { return run_settings_; }

private:
    /// An option that the next word might have been meant to complete, as `-v` in `-v 2`.
    struct OpenOption {
        Token token;
        std::string name;
        std::string value_so_far;
    };

    std::optional<Token> next_token();
    void note_if_open(const Token& token, const Setting& setting, bool has_value);
    void doubt_descriptor(const OpenOption& option, const Token& descriptor);
    void take_option(const Token& token, std::string_view word);
    bool passes_over(const Token& token, const std::string& name);
    void choose_driver(const Token& token, const Family& family);
    void steer(const Token& token, const Setting& setting);
    void set_contract(const Token& token, const Setting& setting);
    void restore_contract(const Token& token);
    void await_descriptor(const Token& token, const std::string& slot);
    void drop(const std::string& slot, const Token& cause);
    void reset_axes(const Token& cause);
    Group group_for(Token descriptor);

    TokenStream tokens_;
    Files* files_;
    OptionTable* table_;
    Purpose purpose_;
    State state_;
    std::int64_t descriptors_ = 0;
    /// Whether a driver or one of its options came after the last descriptor.
    bool options_trail_ = false;
    bool filter_is_from_file_ = false;
    bool has_source_ = false;
    StandardSweep sweep_;
    /// The groups that the last descriptor of the standard sweep has yet to yield.
    std::deque<Group> swept_;
    /// Mode A has a sweep of its own.
    bool sweeps_accuracy_ = false;
    bool is_standard_sweep_ = false;
    /// What the command line has said before any driver, and what it has said in all.
    UserContract run_contract_;
    UserContract typed_contract_;
    /// The same for `--precision`, which lasts as a contract does. Null until it is given.
    Choices run_tiers_;
    Choices typed_tiers_;
    /// A `--fails-as` that no descriptor has met yet.
    std::optional<Token> trailing_kinds_;
    std::optional<OpenOption> open_option_;
    /// The message for a descriptor that may be an option's value. It is held back while there is
    /// no other descriptor, because then the command has only one reading.
    std::string doubt_;
    RunSettings run_settings_;
    /// A driver on the command line that has had no descriptor and no batch yet.
    std::optional<Token> unused_driver_;
    /// The options that no descriptor has met yet.
    std::map<std::string, Token> waiting_;
};

}  // namespace benchrvv::cli
