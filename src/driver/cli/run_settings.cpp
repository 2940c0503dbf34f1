#include "driver/cli/run_settings.hpp"

#include <algorithm>
#include <utility>

#include "driver/grammar/text.hpp"

namespace benchrvv::cli {
namespace {

/// The two filters are one option.
std::string_view slot_of(std::string_view option) {
    return option == "global-skip-impl" ? "global-impl" : option;
}

void add_new_elements(std::string& list, std::string_view more) {
    for (const std::string_view element : split(more, ',')) {
        if (std::ranges::count(split(list, ','), element) == 0) list.append(",").append(element);
    }
}

}  // namespace

const RunSettings::Use* RunSettings::first_use(std::string_view option) const {
    const auto found = std::ranges::find_if(uses_, [&](const Use& use) {
        return use.setting.name == option && !use.setting.value.empty();
    });
    return found == uses_.end() ? nullptr : &*found;
}

/// The repro lines of one run each name their own target. Pasted into a file, they bring back all
/// the targets of that run, and leave each of the earlier ones as it was.
bool RunSettings::only_adds_target(const Use& use) const {
    const Setting& setting = use.setting;
    const bool was_named = first_use(setting.name) != nullptr;
    const Use* const source = first_use("source");
    if (setting.scope == Scope::targets) {
        if (was_named) return !use.token.file.empty();
        return use.token.is_pasted && setting.name == "backend" && source != nullptr;
    }
    if (setting.scope != Scope::kernel || !use.token.is_pasted) return false;
    if (source == nullptr || source->descriptors_before == descriptors_) {
        return first_use("backend") != nullptr;
    }
    // More flags make no new variant, but change them all.
    return was_named && setting.name != "cflags";
}

bool RunSettings::changes_earlier_cases(const Use& use) const {
    const Setting& setting = use.setting;
    if (setting.scope == Scope::reporting || setting.scope == Scope::repeatable) return false;
    if (descriptors_ == 0 || only_adds_target(use)) return false;
    // A kernel of the user's brings its own backend and its own VLEN.
    const bool has_other_default =
        setting.scope == Scope::targets && !setting.value.empty() && first_use("source") != nullptr;
    return !setting.is_default || has_other_default;
}

void RunSettings::replace(Use& earlier, Use use) const {
    Setting& old = earlier.setting;
    const bool is_together = earlier.descriptors_before == descriptors_;
    // `key=` restores the default, which shows that the user means to drop the earlier value.
    const bool has_two_values = !old.value.empty() && !use.setting.value.empty();
    if (old.scope == Scope::targets && has_two_values && (is_together || !use.token.file.empty())) {
        return add_new_elements(old.value, use.setting.value);
    }
    const std::string rival =
        fmt::format("{} ({})", quote(earlier.token.text), earlier.token.place());
    if (!is_together || earlier.token.file != use.token.file) {
        refuse("this option holds for the whole run, and {} already set it", rival);
    }
    // People add `--mode=L` to a line of benchdnn's ctest, which has a mode already.
    if (has_two_values && old.scope == Scope::run && old.name != "mode") {
        refuse(
            "this option takes one value, and {} already set it; to replace that, put --{}= first",
            rival, old.name);
    }
    if (has_two_values) use.token.warn("it replaces " + rival);
    earlier = std::move(use);
}

void RunSettings::add(const Token& token, Setting setting) {
    const bool counts_each_use =
        setting.scope == Scope::kernel || setting.scope == Scope::repeatable;
    // Pasted lines repeat their options. But within one line, a compiler's flag may come twice.
    const auto is_repeated_by_it = [&](const Use& earlier) {
        if (earlier.setting.name != setting.name) return false;
        if (setting.scope == Scope::run) {
            return lower_case(earlier.setting.value) == lower_case(setting.value);
        }
        return earlier.setting.value == setting.value &&
               (!counts_each_use || earlier.descriptors_before < descriptors_);
    };
    if (std::ranges::any_of(uses_, is_repeated_by_it)) return;

    Use use{std::move(setting), token, descriptors_};
    if (!misplaced_ && changes_earlier_cases(use)) misplaced_ = token;
    const auto earlier = std::ranges::find(uses_, slot_of(use.setting.name), [](const Use& each) {
        return slot_of(each.setting.name);
    });
    if (counts_each_use || earlier == uses_.end()) {
        uses_.push_back(std::move(use));
    } else {
        replace(*earlier, std::move(use));
    }
}

void RunSettings::pass_descriptor() {
    if (misplaced_) {
        misplaced_->reject(
            "this option holds for the whole run, so it cannot stand between descriptors: put it "
            "before the first");
    }
    ++descriptors_;
}

std::vector<Setting> RunSettings::all() const {
    std::vector<Setting> settings;
    std::ranges::transform(uses_, std::back_inserter(settings), &Use::setting);
    return settings;
}

const Token* RunSettings::origin_of(std::string_view option) const {
    const Use* const use = first_use(option);
    return use == nullptr ? nullptr : &use->token;
}

}  // namespace benchrvv::cli
