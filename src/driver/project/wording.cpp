#include "driver/project/wording.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "driver/project/paths.hpp"
#include "driver/shell.hpp"

namespace benchrvv::project {

cli::Token Wording::option_word(const Entry& entry, const std::string& name,
                                const std::string& value) const {
    return {.text = fmt::format("--{}={}", name, value_from_here(name, value, folder_)),
            .origin = entry.origin};
}

Words Wording::split_words(const Entry& entry, std::string_view text) const {
    Words words;
    while (!text.empty()) {
        const ShellWord word = read_shell_word(text);
        text.remove_prefix(std::max<std::size_t>(word.length, 1));
        if (word.text.empty()) continue;
        cli::Token token{.text = word.text, .origin = entry.origin};
        if (!word.is_closed) token.reject("a quote is not closed");
        const std::optional<std::string> name = option_name(token);
        if (name.has_value() != (entry.role == Role::cases))
            token.reject("shapes has only descriptors, and cases only a driver and its options");
        const auto key = keys_.find(name.value_or(""));
        if (key != keys_.end() &&
            (key->second.role == Role::run || key->second.role == Role::kernel))
            token.reject("this is not an option of a driver, so give it a key of its own");
        const std::size_t equals = word.text.find('=');
        if (name && equals != std::string::npos)
            token = option_word(entry, *name, word.text.substr(equals + 1));
        words.push_back(token);
    }
    return words;
}

Words Wording::words_of(const Entry& entry) const {
    Words words;
    for (const std::string& value : entry.values) {
        if (entry.role == Role::cases || entry.role == Role::shapes) {
            std::ranges::copy(split_words(entry, value), std::back_inserter(words));
        } else if (entry.name != "define" ||
                   !typed_->macros.contains(value.substr(0, value.find('=')))) {
            words.push_back(option_word(entry, entry.name, value));
        }
    }
    return words;
}

bool Wording::is_replaced(const std::string& option) const {
    const bool adds_up = option == "cflags" || option == "define" || option == "expect-fail";
    // A core has its own vector length.
    return (!adds_up && typed_->names.contains(option)) ||
           (option == "vlen" && typed_->names.contains("cpu"));
}

Words Wording::of(const Entries& entries, Role role) const {
    Words words;
    for (const Entry& entry : entries) {
        for (const cli::Token& word : words_of(entry)) {
            const std::optional<std::string> name = option_name(word);
            if (name && is_replaced(*name)) continue;
            std::erase_if(words, [&](const cli::Token& earlier) {
                return name && earlier.origin != word.origin && option_name(earlier) == name;
            });
            if (entry.role == role) words.push_back(word);
        }
    }
    return words;
}

std::vector<std::string> Wording::undoing(const Entries& entries) const {
    std::vector<std::string> words;
    for (const Entry& entry : entries) {
        // A repro line spells out its cases and its mode, and the revision does not change a
        // failure.
        const bool may_come_back = (entry.role == Role::run || entry.role == Role::kernel ||
                                    entry.role == Role::contract) &&
                                   entry.name != "mode" && entry.name != "against";
        if (may_come_back && is_replaced(entry.name)) words.push_back("--" + entry.name + "=");
    }
    return words;
}

}  // namespace benchrvv::project
