#include "driver/source/statement.hpp"

#include <algorithm>
#include <cctype>

#include "driver/grammar/text.hpp"

namespace benchrvv::source {
namespace {

using cli::is_identifier;

using Tokens = std::vector<std::string_view>;

bool is_in_word(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::size_t length_of_token(std::string_view text) {
    if (is_in_word(text.front())) return std::ranges::find_if_not(text, is_in_word) - text.begin();
    if (text.starts_with("->") || text.starts_with("::")) return 2;
    if (text.starts_with("/*")) return std::min(text.find("*/"), text.size()) + 2;
    if (text.front() != '"' && text.front() != '\'') return 1;
    std::size_t end = 1;
    while (end < text.size() && text[end] != text.front()) end += text[end] == '\\' ? 2 : 1;
    return end + 1;
}

std::vector<std::string> arguments_of(Tokens tokens) {
    if (!tokens.empty() && tokens.back() == ";") tokens.pop_back();
    if (tokens.size() < 4 || !is_identifier(tokens[0]) || tokens[1] != "(") return {};
    std::vector<std::string> arguments;
    const char* start = tokens[2].data();
    int depth = 0;
    for (std::size_t index = 1; index < tokens.size(); ++index) {
        const std::string_view token = tokens[index];
        if (token == "(" || token == "{" || token == "[") ++depth;
        if (token == ")" || token == "}" || token == "]") --depth;
        if (depth == 0 || (depth == 1 && token == ",")) {
            arguments.emplace_back(start, token.data());
            start = token.data() + 1;
        }
        if (depth == 0 && index + 1 < tokens.size()) return {};
    }
    return arguments;
}

/// Whether a cast to void stands before this token, in the style of C or of C++.
bool is_discarded(const Tokens& tokens, std::size_t index) {
    while (index > 0 && tokens[index - 1] == "(") --index;
    return index >= 2 && tokens[index - 2] == "void" &&
           (tokens[index - 1] == ")" || tokens[index - 1] == ">");
}

bool brackets_pair_up(const Tokens& tokens) {
    constexpr std::string_view opening = "([{";
    constexpr std::string_view closing = ")]}";
    std::string awaited;
    for (const std::string_view token : tokens) {
        if (const std::size_t kind = opening.find(token); kind != std::string_view::npos) {
            awaited += closing[kind];
        } else if (closing.find(token) != std::string_view::npos) {
            if (!awaited.ends_with(token)) return false;
            awaited.pop_back();
        }
    }
    return awaited.empty();
}

}  // namespace

std::vector<std::string_view> tokens_of(std::string_view text) {
    Tokens tokens;
    while (!text.empty() && !text.starts_with("//")) {
        const std::string_view token = text.substr(0, length_of_token(text));
        const bool is_blank = std::isspace(static_cast<unsigned char>(token.front())) != 0;
        if (!is_blank && !token.starts_with("/*")) tokens.push_back(token);
        text.remove_prefix(token.size());
    }
    return tokens;
}

Statement read_statement(std::string_view text) {
    const Tokens tokens = tokens_of(text);
    Statement statement{.text = std::string(text),
                        .arguments = arguments_of(tokens),
                        .is_closed = brackets_pair_up(tokens)};
    int depth = 0;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const std::string_view token = tokens[index];
        if (token == "(") ++depth;
        if (token == ")") --depth;
        if (!is_identifier(token)) continue;
        const std::string_view before = index > 0 ? tokens[index - 1] : "";
        const std::string_view after = index + 1 < tokens.size() ? tokens[index + 1] : "";
        const bool is_keyword =
            token == "sizeof" || token == "for" || token == "if" || token == "while";
        if (after == "(") {
            if (is_keyword) continue;
            statement.functions.emplace_back(token);
            if (depth == 0) statement.kernel = token;
        } else if (before != "." && before != "->" && before != "::" && after != "::") {
            statement.names.emplace(token);
            if (!is_discarded(tokens, index)) statement.passed.emplace(token);
        }
    }
    return statement;
}

Statement read_statement(std::string_view text, const CustomOptions& custom) {
    Statement statement = read_statement(text);
    if (custom.reference.empty()) return statement;
    statement.custom = custom;
    for (const std::string& other : {custom.reference, custom.setup, custom.after}) {
        const Statement part = read_statement(other);
        statement.helpers.insert(statement.helpers.end(), part.functions.begin(),
                                 part.functions.end());
        statement.is_closed = statement.is_closed && part.is_closed;
    }
    return statement;
}

bool mentions(std::string_view code, std::string_view identifier) {
    for (std::size_t start = 0; (start = code.find(identifier, start)) != std::string_view::npos;
         ++start) {
        const std::size_t end = start + identifier.size();
        const bool begins = start == 0 || !is_in_word(code[start - 1]);
        if (begins && (end == code.size() || !is_in_word(code[end]))) return true;
    }
    return false;
}

}  // namespace benchrvv::source
