#include "driver/cli/reader.hpp"

#include <algorithm>
#include <utility>

#include "driver/cli/absent_drivers.hpp"
#include "driver/cli/run_values.hpp"
#include "driver/cli/typography.hpp"
#include "driver/cli/words.hpp"
#include "driver/error.hpp"
#include "driver/families/list.hpp"
#include "driver/grammar/contract_text.hpp"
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

bool has_digit(std::string_view text) {
    return std::ranges::any_of(text, is_digit);
}

bool is_filter(std::string_view slot) {
    return slot == "match" || slot == "impl";
}

}  // namespace

std::optional<Token> Reader::next_token() {
    if (std::optional<Token> token = tokens_.next()) return token;
    const bool lacks_cases = descriptors_ == 0 && !tokens_.has_included();
    if (!lacks_cases || !has_source_ || sweeps_accuracy_ || state_.family == nullptr) return {};
    is_standard_sweep_ = true;
    const std::filesystem::path folder = files_->shipped() / state_.family->about().name;
    for (const auto& file : sweep_.begin(folder, state_.lists)) tokens_.include(file.native());
    return tokens_.next();
}

std::optional<Group> Reader::next() {
    while (swept_.empty()) {
        const std::optional<Token> token = next_token();
        if (!token) return std::nullopt;
        if (token->text == "__REPRO:") continue;
        try {
            refuse_typography(token->text);
            const std::optional<OpenOption> previous = std::exchange(open_option_, {});
            if (const std::optional<std::string> option = as_option(token->text)) {
                take_option(*token, *option);
                continue;
            }
            if (previous) doubt_descriptor(*previous, *token);
            if (!is_standard_sweep_) return group_for(*token);
            for (const std::string& descriptor : sweep_.descriptors_for(token->text)) {
                swept_.push_back(group_for({descriptor, token->file, token->line}));
            }
        } catch (const std::invalid_argument& error) {
            token->reject(error.what());
        }
    }
    Group group = std::move(swept_.front());
    swept_.pop_front();
    return group;
}

void Reader::note_if_open(const Token& token, const Setting& setting, bool has_value) {
    if (purpose_ != Purpose::survey || setting.scope == Scope::stream) return;
    // `key=` has a purpose of its own where it restores a default.
    const bool restores = setting.scope == Scope::driver &&
                          state_.lists[setting.axis] != state_.family->defaults()[setting.axis];
    if (!has_value || setting.value.ends_with(',') || (setting.value.empty() && !restores)) {
        open_option_ = {token, setting.name, has_value ? setting.value : ""};
    }
}

void Reader::doubt_descriptor(const OpenOption& option, const Token& descriptor) {
    if (option.token.file != descriptor.file || option.token.line != descriptor.line) return;
    const std::string value = option.value_so_far + descriptor.text;
    try {
        table_->read(state_.family, option.name, value);
    } catch (const std::invalid_argument&) {
        return;
    }
    const std::string cause = fmt::format(
        "this could be a descriptor or a value of {}; write {} without a space, or else do not "
        "put a descriptor right after that option",
        quote(option.token.text), quote(fmt::format("--{}={}", option.name, value)));
    if (state_.family == nullptr || !has_digit(descriptor.text)) descriptor.reject(cause);
    // A stored batch file must go on working.
    if (!descriptor.file.empty()) return descriptor.warn(cause);
    doubt_ = descriptor.message(cause);
}

Group Reader::group_for(Token descriptor) {
    if (!doubt_.empty() && descriptors_ > 0) throw InputError(doubt_);
    if (state_.family == nullptr) {
        refuse("a descriptor needs a driver before it: {}{}", driver_names(),
               command_suggestion(descriptor.text));
    }
    // Left for later, a stray word would be blamed on the options that follow it.
    if (!has_digit(descriptor.text)) {
        refuse("malformed shape: it has no size{}", command_suggestion(descriptor.text));
    }
    run_settings_.pass_descriptor();
    unused_driver_.reset();
    ++descriptors_;
    options_trail_ = false;
    waiting_.clear();
    trailing_kinds_.reset();
    return {std::move(descriptor), state_};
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

void Reader::choose_driver(const Token& token, const Family& family) {
    state_.family = &family;
    tokens_.prefer_batches_of(family.about().name);
    options_trail_ = true;
    reset_axes(token);
    restore_contract(token);
    // Pasted repro lines must not inherit each other's filter.
    if (filter_is_from_file_) state_.filter = {};
}

void Reader::take_option(const Token& token, std::string_view word) {
    const std::size_t equals = word.find('=');
    if (passes_over(token, std::string(word.substr(0, equals)))) return;
    std::optional<std::string> value;
    if (equals != std::string_view::npos) value = word.substr(equals + 1);
    if (value && value->starts_with('@')) value = "@" + tokens_.locate(value->substr(1)).native();
    if (word.substr(0, equals) == tier_option && token.file.empty() && value) {
        typed_tiers_ = tier_axis().axis.parse_list(*value);
        if (state_.family == nullptr) {
            run_tiers_ = typed_tiers_;
            return await_descriptor(token, std::string(tier_option));
        }
    }
    Setting setting = table_->read(state_.family, word.substr(0, equals), value);
    note_if_open(token, setting, value && !is_bare_verbose(token.text));
    if (setting.name == "source") has_source_ = true;
    if (setting.name == "call") sweep_.add_call(setting.value);
    if (setting.name == "mode") sweeps_accuracy_ = lower_case(setting.value) == "a";

    if (setting.scope == Scope::stream) {
        steer(token, setting);
    } else if (setting.scope == Scope::driver) {
        if (setting.value.starts_with('@')) files_->array(setting.value.substr(1));
        state_.lists[setting.axis] = setting.choices;
        options_trail_ = true;
        await_descriptor(token, setting.name);
    } else if (purpose_ == Purpose::survey && setting.scope != Scope::inert) {
        if (setting.name == "expect-fail") setting.value = tokens_.locate(setting.value).native();
        run_settings_.add(token, std::move(setting));
    }
}

void Reader::steer(const Token& token, const Setting& setting) {
    const std::string& name = setting.name;
    if (const Family* family = find_family(name)) {
        if (token.file.empty() && unused_driver_ && family != state_.family) {
            unused_driver_->reject(fmt::format(
                "it has no effect: {} follows before any descriptor or batch", quote(token.text)));
        }
        if (token.file.empty()) unused_driver_ = token;
        choose_driver(token, *family);
    } else if (name == "reset") {
        reset_axes(token);
        if (token.file.empty()) {
            run_contract_ = {};
            run_tiers_ = nullptr;
        }
        restore_contract(token);
        drop("match", token);
        drop("impl", token);
        state_.match = nullptr;
        state_.filter = {};
        state_.failure_kinds = {};
    } else if (name == "batch") {
        if (setting.value.empty()) refuse("it needs the name of a file");
        tokens_.include(setting.value);
        unused_driver_.reset();
    } else if (name == "match") {
        state_.match = setting.value.empty() ? nullptr : std::make_shared<Pattern>(setting.value);
        await_descriptor(token, "match");
    } else if (name == "impl" || name == "skip-impl") {
        state_.filter = parse_filter(setting.value, name == "skip-impl");
        filter_is_from_file_ = !token.file.empty();
        await_descriptor(token, "impl");
    } else if (name == "accept" || name == "range") {
        set_contract(token, setting);
    } else if (name == "perf-template") {
        check_template(setting.value);
        state_.perf_template = setting.value;
        await_descriptor(token, name);
    } else if (name == "fails-as") {
        if (token.file.empty()) refuse("it belongs in an --expect-fail file");
        state_.failure_kinds = parse_failure_kinds(setting.value);
        trailing_kinds_ = setting.value.empty() ? std::nullopt : std::optional(token);
    } else {
        refuse("--{} belongs on the command line", name);
    }
}

void Reader::set_contract(const Token& token, const Setting& setting) {
    const auto change = [&](UserContract& contract) {
        if (setting.name == "accept") {
            contract.acceptance = parse_acceptance(setting.value);
        } else {
            contract.range = parse_range(setting.value);
        }
    };
    change(state_.contract);
    if (token.file.empty()) change(typed_contract_);
    if (token.file.empty() && state_.family == nullptr) change(run_contract_);
    options_trail_ = true;
    await_descriptor(token, setting.name);
}

/// A contract that was typed outlasts the drivers and resets of batch files, so that it can be put
/// before any of them. A file's own ends there: pasted repro lines must not excuse each other.
void Reader::restore_contract(const Token& token) {
    if (token.file.empty()) {
        const bool is_lost = options_of(typed_contract_) != options_of(run_contract_);
        for (const char* slot : {"accept", "range"}) {
            if (is_lost) drop(slot, token);
        }
        typed_contract_ = run_contract_;
        if (std::exchange(typed_tiers_, run_tiers_) != run_tiers_) {
            drop(std::string(tier_option), token);
        }
    }
    state_.contract = typed_contract_;
    for (std::size_t axis = 0; typed_tiers_ && axis < state_.lists.size(); ++axis) {
        if (state_.family->axes()[axis].name == tier_option) state_.lists[axis] = typed_tiers_;
    }
}

void Reader::reset_axes(const Token& cause) {
    for (const auto& [slot, token] : std::map(waiting_)) {
        const bool lasts = is_filter(slot) || slot == "perf-template" || slot == "accept" ||
                           slot == "range" || slot == tier_option;
        if (!lasts) drop(slot, cause);
    }
    if (state_.family != nullptr) state_.lists = state_.family->defaults();
    state_.unread_options.clear();
}

void Reader::await_descriptor(const Token& token, const std::string& slot) {
    if (purpose_ != Purpose::survey) return;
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

void Reader::drop(const std::string& slot, const Token& cause) {
    const auto lost = waiting_.extract(slot);
    if (lost.empty() || !lost.mapped().file.empty() || lost.mapped().text == cause.text) return;
    const std::string problem = fmt::format("it has no effect: {} ({}) undoes it before any case",
                                            quote(cause.text), cause.place());
    // Losing a filter only runs more cases, and benchdnn users' scripts do it all the time.
    if (!is_filter(slot)) lost.mapped().reject(problem);
    lost.mapped().warn(problem);
}

std::optional<Group> Reader::implied_group() {
    if (state_.family == nullptr || state_.family->about().sweep_descriptor.empty()) return {};
    if (!doubt_.empty()) throw InputError(doubt_);
    if (!options_trail_) return {};
    return group_for({.text = state_.family->about().sweep_descriptor});
}

void Reader::refuse_trailing_kinds() const {
    if (trailing_kinds_) trailing_kinds_->reject("no case follows it: put it before its cases");
}

void Reader::finish() {
    if (descriptors_ == 0 && !tokens_.has_included()) {
        if (state_.family == nullptr) {
            throw InputError("name a driver (" + driver_names() + ") or a --batch; see --help");
        }
        throw InputError("there is no descriptor to run; for example: benchrvv " +
                         state_.family->about().example);
    }
    for (const auto& [slot, token] : waiting_) {
        constexpr std::string_view cause =
            "it has no effect: no descriptor follows it, and options act from left to right";
        if (token.file.empty()) token.reject(cause);
        token.warn(cause);
    }
}

}  // namespace benchrvv::cli
