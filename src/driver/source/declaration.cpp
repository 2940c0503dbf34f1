#include "driver/source/declaration.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "driver/grammar/text.hpp"
#include "driver/source/statement.hpp"

namespace benchrvv::source {
namespace {

using cli::is_identifier;
using cli::refuse;
using Phrase = std::span<const std::string_view>;

std::string spelling_of(Phrase phrase) {
    if (phrase.empty()) return "";
    std::string text(phrase.front().begin(), phrase.back().end());
    std::ranges::replace(text, '\n', ' ');
    return text;
}

/// The position of the first of these tokens that is outside all brackets, or else the size.
std::size_t find_outside(Phrase phrase, std::initializer_list<std::string_view> wanted) {
    int depth = 0;
    for (std::size_t index = 0; index < phrase.size(); ++index) {
        const std::string_view token = phrase[index];
        if (token == ")" || token == "]" || token == "}") --depth;
        if (depth == 0 && std::ranges::count(wanted, token) > 0) return index;
        if (token == "(" || token == "[" || token == "{") ++depth;
    }
    return phrase.size();
}

std::vector<Phrase> split_outside(Phrase phrase, std::string_view separator) {
    std::vector<Phrase> parts;
    while (true) {
        const std::size_t end = find_outside(phrase, {separator});
        parts.push_back(phrase.first(end));
        if (end == phrase.size()) return parts;
        phrase = phrase.subspan(end + 1);
    }
}

/// Takes the brackets that `phrase` starts with, and gives what is between them.
std::string take_bracketed(Phrase& phrase) {
    const std::size_t end = find_outside(phrase, {"]", ")"});
    const std::string inside = spelling_of(phrase.subspan(1, end - 1));
    phrase = phrase.subspan(end + 1);
    return inside;
}

/// C has no word for infinity without a header.
std::string bound_from(Phrase phrase) {
    if (phrase.back() != "inf") return spelling_of(phrase);
    return spelling_of(phrase.first(phrase.size() - 1)) + "__builtin_inf()";
}

/// Reads `in LOW:HIGH` and `slack N`, in either order.
void read_clauses(Phrase phrase, Declaration& declaration) {
    while (!phrase.empty()) {
        const std::string_view word = phrase.front();
        const Phrase value = phrase.subspan(1, find_outside(phrase.subspan(1), {"in", "slack"}));
        if (word == "in" && declaration.low.empty()) {
            const std::vector<Phrase> ends = split_outside(value, ":");
            if (ends.size() != 2 || ends[0].empty() || ends[1].empty())
                refuse("the range of {} has the form 'in LOW:HIGH'", declaration.name);
            if (declaration.access == Access::write || declaration.access == Access::work)
                refuse("{} gets no values, so it takes no range", declaration.name);
            declaration.low = bound_from(ends[0]);
            declaration.high = bound_from(ends[1]);
        } else if (word == "slack" && declaration.slack.empty() && !value.empty()) {
            declaration.slack = spelling_of(value);
        } else {
            refuse("after {} may come 'in LOW:HIGH', 'slack BYTES' or a ';', but not {}",
                   declaration.name, cli::quote(spelling_of(phrase)));
        }
        phrase = phrase.subspan(1 + value.size());
    }
}

/// Where the name stands. A buffer may itself be called `in`, so a clause starts only after a word
/// that can be a name.
std::size_t position_of_name(Phrase phrase, bool has_type) {
    const std::size_t bracket = find_outside(phrase, {"["});
    for (std::size_t index = has_type ? 2 : 1; index + 1 < bracket; ++index) {
        const bool starts_clause = phrase[index] == "in" || phrase[index] == "slack";
        if (starts_clause && phrase[index + 1] != "in" && is_identifier(phrase[index - 1]))
            return index - 1;
    }
    return bracket - 1;
}

/// `base` is the type that an earlier name before a comma had, without its stars.
Declaration read_one(Phrase phrase, Access access, std::string& base) {
    const std::string lead = base.empty() ? "" : base + " ";
    Declaration declaration{.access = access, .text = lead + spelling_of(phrase)};
    if (phrase.size() > 1 && (phrase[0] == "alignas" || phrase[0] == "_Alignas") &&
        phrase[1] == "(") {
        phrase = phrase.subspan(1);
        declaration.alignment = take_bracketed(phrase);
    }
    const std::size_t name = position_of_name(phrase, base.empty());
    if (name >= phrase.size() || !is_identifier(phrase[name]) || (name == 0 && base.empty())) {
        refuse("{} is no declaration like 'float x[n]' or 'int shift in 0:31'",
               cli::quote(declaration.text));
    }
    declaration.name = phrase[name];
    if (declaration.name.size() >= sizeof(Custom::Name))
        refuse("the name {} is longer than the limit of {} letters", declaration.name,
               sizeof(Custom::Name) - 1);
    const Phrase type = phrase.first(name);
    declaration.type = lead + spelling_of(type);
    if (base.empty()) base = spelling_of(type.first(find_outside(type, {"*"})));
    phrase = phrase.subspan(name + 1);
    while (!phrase.empty() && phrase.front() == "[") {
        if (declaration.lengths.emplace_back(take_bracketed(phrase)).empty())
            refuse("{0} needs a length, as in {0}[n]", declaration.name);
    }
    if (declaration.lengths.empty() && declaration.type.ends_with('*') && access != Access::work)
        refuse("{0} needs a length in place of its '*', as in {0}[n]", declaration.name);
    read_clauses(phrase, declaration);
    return declaration;
}

}  // namespace

std::string_view Declaration::option() const {
    constexpr std::array options{"", "--in", "--out", "--inout", "--work"};
    return options.at(static_cast<std::size_t>(access));
}

std::vector<Declaration> read_declarations(std::string_view text, Access access) {
    if (!read_statement(text).is_closed) refuse("its brackets do not pair up");
    const std::vector<std::string_view> tokens = tokens_of(text);
    std::vector<Declaration> declarations;
    for (const Phrase sentence : split_outside(tokens, ";")) {
        if (sentence.empty()) continue;
        std::string base;
        for (const Phrase phrase : split_outside(sentence, ",")) {
            // As in a list of parameters, each name may have a type of its own.
            if (phrase.size() > 1 && is_identifier(phrase[0]) && phrase[1] != "[" &&
                (phrase[1] != "in" || (phrase.size() > 2 && phrase[2] == "[")) &&
                phrase[1] != "slack")
                base.clear();
            declarations.push_back(read_one(phrase, access, base));
        }
    }
    return declarations;
}

}  // namespace benchrvv::source
