// Writing and reading the words of a POSIX shell's commands.
#pragma once

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace benchrvv {

/// Quoted if a shell would not take it as one plain word.
inline std::string shell_word(std::string_view text) {
    const auto is_plain = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               std::string_view("+,-./:=@_").find(letter) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string{letter};
    return word + "'";
}

/// The words, quoted and joined.
inline std::string shell_line(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        if (!line.empty()) line += ' ';
        line += shell_word(word);
    }
    return line;
}

inline constexpr std::string_view shell_blanks = " \t\v\f\r\n";

struct ShellWord {
    std::string text;
    /// With its quotes.
    std::size_t length = 0;
    /// False if the line ends within quotes.
    bool is_closed = true;
};

/// What a backslash does outside quotes.
enum class Backslash : std::uint8_t { escapes_anything, escapes_quotes };

/// The word that `text` starts with. Nothing is expanded.
inline ShellWord read_shell_word(std::string_view text,
                                 Backslash backslash = Backslash::escapes_anything) {
    const auto is_among = [](char letter, std::string_view letters) {
        return letters.find(letter) != std::string_view::npos;
    };
    char open_quote = 0;
    const auto can_be_escaped = [&](char letter) {
        if (open_quote != 0) return open_quote == '"' && is_among(letter, "\"\\$`");
        return backslash == Backslash::escapes_anything || is_among(letter, "'\"");
    };
    ShellWord word;
    for (std::size_t& index = word.length; index < text.size(); ++index) {
        const char letter = text[index];
        if (is_among(letter, open_quote == 0 ? shell_blanks : "\r\n")) break;
        if (letter == '\\' && index + 1 < text.size() && can_be_escaped(text[index + 1])) {
            word.text += text[++index];
        } else if (open_quote == 0 && is_among(letter, "'\"")) {
            open_quote = letter;
        } else if (open_quote != 0 && letter == open_quote) {
            open_quote = 0;
        } else {
            word.text += letter;
        }
    }
    word.is_closed = open_quote == 0;
    return word;
}

}  // namespace benchrvv
