#include "driver/cli/split_values.hpp"

#include <stdexcept>
#include <utility>

#include "driver/cli/words.hpp"
#include "driver/error.hpp"

namespace benchrvv::cli {

void SplitValues::note_option(const Token& token, const Setting& setting, bool has_value,
                              const State& state) {
    if (setting.scope == Scope::stream) return;
    const bool is_bare = !has_value || is_bare_verbose(token.text);
    // `key=` has a purpose of its own where it restores a default.
    const bool restores = setting.scope == Scope::driver &&
                          state.lists[setting.axis] != state.family->defaults()[setting.axis];
    if (is_bare || setting.value.ends_with(',') || (setting.value.empty() && !restores)) {
        open_ = {token, setting.name, is_bare ? "" : setting.value};
    }
}

void SplitValues::check_descriptor(const Token& descriptor, const Family* family,
                                   OptionTable& table) {
    const std::optional<OpenOption> option = std::exchange(open_, {});
    if (!option || option->token.file != descriptor.file || option->token.line != descriptor.line) {
        return;
    }
    const std::string value = option->value_so_far + descriptor.text;
    try {
        table.read(family, option->name, value);
    } catch (const std::invalid_argument&) {
        return;
    }
    const std::string cause = fmt::format(
        "this could be a descriptor or a value of {}; write {} without a space, or else do not "
        "put a descriptor right after that option",
        quote(option->token.text), quote(fmt::format("--{}={}", option->name, value)));
    if (family == nullptr || !has_digit(descriptor.text)) descriptor.reject(cause);
    // A stored batch file must go on working.
    if (!descriptor.file.empty()) return descriptor.warn(cause);
    doubt_ = descriptor.message(cause);
}

void SplitValues::refuse_doubt() const {
    if (!doubt_.empty()) throw InputError(doubt_);
}

}  // namespace benchrvv::cli
