#include "driver/cli/reader.hpp"

#include <utility>
#include <vector>

#include "driver/cli/absent_drivers.hpp"
#include "driver/cli/run_values.hpp"
#include "driver/cli/typography.hpp"
#include "driver/cli/words.hpp"
#include "driver/error.hpp"
#include "driver/families/list.hpp"
#include "driver/grammar/descriptor.hpp"
#include "driver/grammar/inline_values.hpp"
#include "driver/grammar/tier.hpp"
#include "driver/results/formats/perf_template.hpp"

namespace benchrvv::cli {
namespace {

void check_template(std::string_view text) {
    try {
        results::check_perf_template(text);
    } catch (const InputError& error) {
        refuse("{}", error.what());
    }
}

}  // namespace

std::optional<Group> Reader::next() {
    while (const std::optional<Token> token = tokens_.next()) {
        if (token->text == "__REPRO:") continue;
        try {
            refuse_typography(token->text);
            if (const std::optional<std::string> option = as_option(token->text)) {
                take_option(*token, *option);
                continue;
            }
            if (survey_) survey_->split_values.check_descriptor(*token, state_.family, *table_);
            return group_for(*token);
        } catch (const std::invalid_argument& error) {
            token->reject(error.what());
        }
    }
    return std::nullopt;
}

Group Reader::group_for(Token descriptor) {
    if (survey_ && has_descriptor_) survey_->split_values.refuse_doubt();
    if (state_.family == nullptr) {
        refuse("a descriptor needs a driver before it: {}{}", driver_names(),
               command_suggestion(descriptor.text));
    }
    // Left for later, a stray word would be blamed on the options that follow it.
    if (!has_digit(descriptor.text) && descriptor.text != sweep_word) {
        refuse("malformed shape: it has no size{}", command_suggestion(descriptor.text));
    }
    if (survey_) {
        survey_->run_settings.pass_descriptor();
        survey_->idle_options.pass_descriptor();
    }
    has_descriptor_ = true;
    options_trail_ = false;
    trailing_kinds_.reset();
    return {std::move(descriptor), state_};
}

void Reader::take_option(const Token& token, std::string_view word) {
    const std::size_t equals = word.find('=');
    const std::string name(word.substr(0, equals));
    if (survey_) survey_->split_values.close_option();
    if (passes_over(token, name)) return;
    std::optional<std::string> value;
    if (equals != std::string_view::npos) value = word.substr(equals + 1);
    if (value && value->starts_with('@')) value = "@" + tokens_.locate(value->substr(1)).native();
    if (value && takes_as_values(name, *value)) return;
    if (name == tier_option && token.file.empty() && value) {
        promises_.set_tiers(*value, state_);
        // It is an option of the drivers, so before any of them the table does not know it.
        if (state_.family == nullptr) {
            if (survey_) survey_->idle_options.await_descriptor(token, name);
            return;
        }
    }

    Setting setting = table_->read(state_.family, name, value);
    if (survey_) survey_->split_values.note_option(token, setting, value.has_value(), state_);
    if (setting.scope == Scope::stream) {
        steer(token, setting);
    } else if (setting.scope == Scope::driver) {
        if (setting.value.starts_with('@')) files_->array(setting.value.substr(1));
        state_.lists[setting.axis] = setting.choices;
        options_trail_ = true;
    } else if (survey_ && setting.scope != Scope::inert) {
        if (!token.file.empty() && !files_->limits().batches_may_steer_run)
            refuse("in a project, this option belongs in the project file or on the command line");
        if (setting.name == "expect-fail") setting.value = tokens_.locate(setting.value).native();
        survey_->run_settings.add(token, setting);
    }
    if (survey_) survey_->idle_options.note_option(token, setting);
}

/// Takes a driver that we lack, or an option of one.
bool Reader::passes_over(const Token& token, const std::string& name) {
    if (const Family* absent = find_absent_driver(name)) {
        if (token.file.empty()) {
            refuse("this is a driver of benchdnn that benchrvv lacks; it has {}", driver_names());
        }
        choose_driver(token, *absent);
        return true;
    }
    if (state_.family == nullptr || !find_absent_driver(state_.family->about().name) ||
        token.file.empty() || table_->acts_without_driver(name)) {
        return false;
    }
    state_.unread_options[name] = token.text;
    return true;
}

/// The inputs of `--custom` have the user's names, so any unknown option with numbers is for one.
bool Reader::takes_as_values(const std::string& name, const std::string& value) {
    if (state_.family != &custom_family() || table_->acts_without_driver(name)) return false;
    if (value.empty()) return state_.unread_options.erase(name) > 0;
    try {
        named_values(name, value, *files_);
    } catch (const std::invalid_argument&) {
        if (value.starts_with('@') || is_digit(value.front())) throw;
        return false;
    }
    state_.unread_options[name] = "--" + name + "=" + value;
    return true;
}

void Reader::steer(const Token& token, const Setting& setting) {
    const std::string& name = setting.name;
    if (const Family* family = find_family(name)) {
        if (survey_) survey_->idle_options.note_driver(token, family != state_.family);
        choose_driver(token, *family);
    } else if (name == "reset") {
        if (token.file.empty()) promises_.forget_those_for_run();
        restore_defaults(token);
        state_.match = nullptr;
        state_.filter = {};
        state_.failure_kinds = {};
        state_.kernels = {};
    } else if (name == "batch") {
        if (setting.value.empty()) refuse("it needs the name of a file");
        tokens_.include(setting.value);
    } else if (name == "match") {
        state_.match = setting.value.empty() ? nullptr : std::make_shared<Pattern>(setting.value);
    } else if (name == "impl" || name == "skip-impl") {
        state_.filter = parse_filter(setting.value, name == "skip-impl");
        filter_is_from_file_ = !token.file.empty();
    } else if (name == "accept" || name == "range") {
        promises_.set_contract(token, setting, state_);
        options_trail_ = true;
    } else if (name == "perf-template") {
        check_template(setting.value);
        state_.perf_template = setting.value;
    } else if (name == "kernel") {
        if (token.file.empty()) refuse("it needs --project");
        const std::vector<std::string_view> patterns = split(setting.value, ',');
        state_.kernels.assign(patterns.begin(), patterns.end());
        std::erase(state_.kernels, "");
    } else if (name == "fails-as") {
        if (token.file.empty()) refuse("it belongs in an --expect-fail file");
        state_.failure_kinds = parse_failure_kinds(setting.value);
        trailing_kinds_ = setting.value.empty() ? std::nullopt : std::optional(token);
    } else {
        refuse("--{} belongs on the command line", name);
    }
}

void Reader::choose_driver(const Token& token, const Family& family) {
    state_.family = &family;
    tokens_.prefer_batches_of(family.about().name);
    options_trail_ = true;
    restore_defaults(token);
    // Pasted repro lines must not inherit each other's filter.
    if (filter_is_from_file_) state_.filter = {};
}

/// What a driver and `--reset` have in common.
void Reader::restore_defaults(const Token& cause) {
    if (state_.family != nullptr) state_.lists = state_.family->defaults();
    state_.unread_options.clear();
    const std::vector<std::string> ended = promises_.restore(cause, state_);
    if (survey_) survey_->idle_options.note_defaults_restored(cause, ended);
}

std::optional<Group> Reader::implied_sweep() {
    if (has_cases() || state_.family == nullptr) return {};
    return group_for({.text = std::string(sweep_word)});
}

std::optional<Group> Reader::implied_group() {
    if (state_.family == nullptr || state_.family->about().sweep_descriptor.empty()) return {};
    if (survey_) survey_->split_values.refuse_doubt();
    if (!options_trail_) return {};
    return group_for({.text = state_.family->about().sweep_descriptor});
}

void Reader::refuse_trailing_kinds() const {
    if (trailing_kinds_) trailing_kinds_->reject("no case follows it: put it before its cases");
}

}  // namespace benchrvv::cli
