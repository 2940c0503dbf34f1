// Every option, as CLI11 knows it. CLI11 finds, checks and describes options; it sees one at a
// time, because benchdnn's options act from left to right.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "driver/grammar/family.hpp"
#include "driver/options.hpp"

namespace benchrvv::cli {

/// The first three decide what is run or checked for every case. So they cannot stand between two
/// descriptors, where they would seem to leave the earlier one alone.
enum class Scope : std::uint8_t {
    run,         ///< one value for the whole run
    targets,     ///< a list of what every case runs on; its uses add up
    kernel,      ///< builds the user's kernels; every use counts
    reporting,   ///< one value for the whole run that changes no result, so it may stand anywhere
    repeatable,  ///< the same, and every use counts
    inert,       ///< benchdnn's, and without meaning here
    stream,      ///< steers the reading: a driver's name, `--batch`, `--reset`, ...
    driver,      ///< an axis of the current driver
};

/// One use of an option, checked.
struct Setting {
    Scope scope = Scope::run;
    std::string name;
    std::string value;
    /// Whether a run-wide option only spells out its default, as a pasted line may.
    bool is_default = false;
    /// For an option of the driver: its position among the axes, and the list.
    std::size_t axis = 0;
    Choices choices;
};

/// The run-wide options: those for the runner, and those that shape the list of cases.
struct RunOptions {
    Options options;
    std::int64_t repeats = 1;
    bool canonical = false;
    std::vector<std::string> expected_failure_files;
};

class OptionTable {
public:
    OptionTable();
    ~OptionTable();

    /// Checks `--name` or `--name=value`; `family` is the current driver, or null.
    /// Throws std::invalid_argument with the cause.
    Setting read(const Family* family, std::string_view name,
                 std::optional<std::string_view> value);

    /// Whether the option belongs to the program, and has an effect.
    [[nodiscard]] bool acts_without_driver(std::string_view name) const;

    /// The defaults, changed by these run-wide settings.
    RunOptions settle(std::span<const Setting> settings);

    /// The help of one driver, or with null of the program.
    std::string help(const Family* family);

    /// `--flag`, `--option=` and `--option=value` for every option in the help, with every value
    /// that has a name.
    std::vector<std::string> spellings(const Family* family);

private:
    class Implementation;
    std::unique_ptr<Implementation> implementation_;
};

}  // namespace benchrvv::cli
