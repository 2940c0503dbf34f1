#include "driver/cli/quoting.hpp"

#include <string>

#include "driver/cli/words.hpp"
#include "driver/grammar/text.hpp"

namespace benchrvv::cli {

ShellWord read_batch_word(std::string_view text, std::string_view glued_to) {
    const std::string_view plain = text.substr(0, text.find_first_of(shell_blanks));
    ShellWord literal{.text = std::string(plain), .length = plain.size()};
    const std::size_t quote = plain.find_first_of("'\"");
    if (quote == std::string_view::npos) return literal;

    // Outside quotes, a backslash belongs to a regular expression or glues two words.
    ShellWord quoted = read_shell_word(text, Backslash::escapes_quotes);
    const std::string head = std::string(glued_to).append(plain.substr(0, quote));
    if (head.empty() || plain.starts_with('\'')) return quoted;
    if (!head.starts_with('-') && !as_option(head)) return literal;

    // A pattern or a template may be about the double quotes of benchdnn's names.
    const std::string_view option = without_prefix(head, "--");
    const bool may_be_letter =
        plain[quote] == '"' && (option == "match=" || option == "perf-template=");
    const bool opens_value = head.find('=') + 1 == head.size();
    if (opens_value && !may_be_letter) return quoted;

    const bool opens_element =
        std::string_view("=,:@/").find(head.back()) != std::string_view::npos;
    const bool holds_blank = quoted.is_closed && quoted.length > plain.size();
    return opens_element && holds_blank ? quoted : literal;
}

}  // namespace benchrvv::cli
