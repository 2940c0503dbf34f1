#include "driver/cli/option_table.hpp"

#include <algorithm>
#include <map>

#include <CLI/CLI.hpp>

#include "driver/cli/declarations.hpp"
#include "driver/families/list.hpp"
#include "driver/help_layout.hpp"

namespace benchrvv::cli {
namespace {

/// Shows `--option=VALUE`, the only form that is accepted.
class HelpFormatter final : public HelpLayout {
public:
    std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
        return "";
    }
    std::string make_option_opts(const CLI::Option* option) const override {
        return option->get_expected_min() == 0 ? "" : "=" + option->get_type_name();
    }
};

/// Breaks text into lines that fit a terminal beside the column of names.
std::string wrap(std::string_view text) {
    constexpr std::size_t width = 70;
    std::string result;
    std::size_t line_start = 0;
    for (const std::string_view word : split(text, ' ')) {
        if (result.size() - line_start + word.size() >= width) {
            result += '\n';
            line_start = result.size();
        } else if (!result.empty()) {
            result += ' ';
        }
        result += word;
    }
    return result;
}

CLI::Option* add_option(CLI::App& app, const Declaration& declaration) {
    CLI::Option* option = app.add_option_function<std::string>(
        "--" + declaration.name, declaration.apply, wrap(declaration.help));
    option->type_name(declaration.placeholder)->group(declaration.group);
    if (declaration.placeholder.empty()) option->expected(0, 1);
    if (const auto& range = declaration.range)
        option->check(CLI::Range(range->first, range->second).description(""));
    return option;
}

/// The options of the program, or of one driver. CLI11 compares each new option with all the
/// others, so it is told of one only when that is used.
class Application {
public:
    explicit Application(std::vector<Declaration> declarations)
        : declarations_(std::move(declarations)) {}

    [[nodiscard]] const std::vector<Declaration>& declarations() const { return declarations_; }

    [[nodiscard]] const Declaration* find(std::string_view name) const {
        const auto found = std::ranges::find(declarations_, name, &Declaration::name);
        return found == declarations_.end() ? nullptr : &*found;
    }

    void apply(const Declaration& declaration, const std::string& value) {
        CLI::Option*& option = options_[&declaration];
        if (option == nullptr) option = add_option(app_, declaration);
        try {
            option->clear();
            option->add_result(value)->run_callback();
        } catch (const CLI::Error& error) {
            refuse("{}", without_prefix(error.what(), "--" + declaration.name + ": "));
        }
    }

    /// `more` are declared elsewhere, and belong in this help too.
    [[nodiscard]] std::string help(std::string description, std::string footer,
                                   const std::vector<Declaration>& more = {}) const {
        CLI::App app(std::move(description));
        app.set_help_flag();
        app.footer(std::move(footer));
        app.formatter(std::make_shared<HelpFormatter>());
        for (const Declaration& declaration : declarations_) add_option(app, declaration);
        for (const Declaration& declaration : more) add_option(app, declaration);
        return app.help();
    }

private:
    std::vector<Declaration> declarations_;
    CLI::App app_;
    std::map<const Declaration*, CLI::Option*> options_;
};

std::string drivers_with(std::string_view option) {
    std::vector<std::string> names;
    for (const Family* family : families()) {
        if (std::ranges::count(family->axes(), option, &Axis::name) > 0) {
            names.push_back("--" + family->about().name);
        }
    }
    return join(names, ", ");
}

}  // namespace

class OptionTable::Implementation {
public:
    /// Made on first use, since most commands name one driver.
    Application& driver(const Family& family) {
        if (const auto known = drivers_.find(&family); known != drivers_.end())
            return known->second;
        std::vector<Declaration> declared;
        for (std::size_t axis = 0; axis < family.axes().size(); ++axis) {
            declared.push_back(declare_axis(family.axes()[axis]));
            declared.back().apply = [this, &family, axis](const std::string& value) {
                setting.axis = axis;
                setting.choices = family.axes()[axis].parse_list(value);
            };
        }
        return drivers_.try_emplace(&family, std::move(declared)).first->second;
    }

    std::vector<Declaration> declarations(const Family* family) {
        std::vector<Declaration> all;
        if (family != nullptr) all = driver(*family).declarations();
        std::ranges::copy(program.declarations(), std::back_inserter(all));
        return all;
    }

    [[noreturn]] void refuse_unknown(const Family* family, std::string_view name) {
        const std::string owners = drivers_with(name);
        if (!owners.empty() && family == nullptr) refuse("name a driver first: {}", owners);
        std::vector<std::string> known;
        // Another driver's option is no typing error, but this driver may have one like it.
        for (const Declaration& declaration :
             owners.empty() ? declarations(family) : driver(*family).declarations()) {
            known.push_back("--" + declaration.name);
        }
        const std::string hint = suggestion(
            fmt::format("--{}", name), std::vector<std::string_view>(known.begin(), known.end()));
        if (owners.empty()) refuse("unknown option{}", hint.empty() ? "; see --help" : hint);
        refuse("this is an option of {}, not of --{}{}", owners, family->about().name, hint);
    }

    // The callbacks write into these two.
    RunOptions run;
    Setting setting;
    Application program{declare_program_options(run)};

private:
    std::map<const Family*, Application> drivers_;
};

OptionTable::OptionTable() : implementation_(std::make_unique<Implementation>()) {}
OptionTable::~OptionTable() = default;

Setting OptionTable::read(const Family* family, std::string_view name,
                          std::optional<std::string_view> value) {
    Implementation& table = *implementation_;
    const bool of_driver = family != nullptr && table.program.find(name) == nullptr;
    Application& owner = of_driver ? table.driver(*family) : table.program;
    const Declaration* declaration = owner.find(name);
    if (declaration == nullptr) table.refuse_unknown(family, name);
    if (!value && !declaration->placeholder.empty()) {
        refuse("it needs a value, joined with '=': --{}={}", name, declaration->placeholder);
    }
    if (value && declaration->scope == Scope::stream && declaration->placeholder.empty()) {
        refuse("--{} takes no value", name);
    }
    table.setting = {.scope = declaration->scope,
                     .name = declaration->name,
                     .value = std::string(value.value_or("true"))};
    table.setting.is_default =
        table.setting.value.empty() || lower_case(table.setting.value) == declaration->default_text;
    if (of_driver || (!table.setting.value.empty() && declaration->apply)) {
        table.run = {};
        owner.apply(*declaration, table.setting.value);
    }
    return std::move(table.setting);
}

bool OptionTable::acts_without_driver(std::string_view name) const {
    const Declaration* const declaration = implementation_->program.find(name);
    return declaration != nullptr && declaration->scope != Scope::inert;
}

RunOptions OptionTable::settle(std::span<const Setting> settings) {
    Implementation& table = *implementation_;
    table.run = {};
    // In the order of declaration, so that the user's time limit overrides that of a mode.
    for (const Declaration& declaration : table.program.declarations()) {
        std::vector<std::string> values;
        for (const Setting& setting : settings) {
            if (setting.name == declaration.name && !setting.value.empty()) {
                table.program.apply(declaration, setting.value);
                values.push_back(setting.value);
            }
        }
        if (!values.empty() && declaration.scope != Scope::inert &&
            must_match_in_shards(declaration.name)) {
            table.run.options.shared_by_shards.emplace_back(declaration.name, join(values, " "));
        }
    }
    return table.run;
}

std::string OptionTable::help(const Family* family) {
    if (family == nullptr)
        return implementation_->program.help(program_description(), program_footer());
    std::vector<Declaration> more = implementation_->program.declarations();
    std::erase_if(more, [&](const Declaration& declaration) {
        return !declaration.group.ends_with("with --" + family->about().name);
    });
    return implementation_->driver(*family).help(driver_description(*family),
                                                 driver_footer(*family), more);
}

std::vector<std::string> OptionTable::spellings(const Family* family) {
    std::vector<std::string> words;
    for (const Declaration& declaration : implementation_->declarations(family)) {
        if (declaration.group.empty()) continue;
        const std::string word = "--" + declaration.name;
        words.push_back(declaration.placeholder.empty() ? word : word + "=");
        for (const std::string_view name : declaration.names) {
            words.push_back(fmt::format("{}={}", word, name));
        }
    }
    return words;
}

}  // namespace benchrvv::cli
