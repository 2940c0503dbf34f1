#include "driver/source/directives.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "driver/source/files.hpp"
#include "driver/source/statement.hpp"

namespace benchrvv::source {
namespace {

struct Line {
    int number = 1;
    std::string text;
};

/// As the preprocessor sees them: joined at backslashes, and with a space for each comment.
std::vector<Line> logical_lines(std::string text) {
    std::erase(text, '\r');
    std::string_view rest = text;
    if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
    std::vector<Line> lines(1);
    int number = 1;
    const auto take = [&](std::size_t length) {
        const std::string_view taken = rest.substr(0, length);
        number += static_cast<int>(std::ranges::count(taken, '\n'));
        rest.remove_prefix(taken.size());
        return taken;
    };
    for (bool in_string = false; !rest.empty();) {
        if (rest.starts_with("\\\n")) {
            take(2);
        } else if (rest.starts_with('\n')) {
            take(1);
            lines.push_back({number});
            in_string = false;
        } else if (!in_string && rest.starts_with("//")) {
            take(rest.find('\n'));
        } else if (!in_string && rest.starts_with("/*")) {
            take(std::min(rest.find("*/", 2), rest.size()) + 2);
            lines.back().text += ' ';
        } else {
            if (rest.starts_with('"')) in_string = !in_string;
            lines.back().text += take(rest.starts_with('\\') ? 2 : 1);
        }
    }
    return lines;
}

/// What follows `#define`, by the name of the macro. One may be defined in several places.
using Definitions = std::multimap<std::string, std::string, std::less<>>;

/// Adds the target's macros in `text` to the condition, and the user's own to `followed`.
void follow_macros(std::string_view text, const Definitions& definitions, Condition& condition,
                   std::set<std::string>& followed) {
    bool asks_if_defined = false;
    for (const std::string_view token : tokens_of(text)) {
        if (token == "(") continue;
        const bool is_expanded = !std::exchange(asks_if_defined, token == "defined");
        const auto [first, end] = definitions.equal_range(token);
        if (token.starts_with(target_macro_prefix)) {
            condition.macros.emplace(token);
        } else if (first != end && followed.emplace(token).second && is_expanded) {
            for (auto definition = first; definition != end; ++definition) {
                follow_macros(definition->second, definitions, condition, followed);
            }
        }
    }
}

}  // namespace

TargetTests find_target_tests(const std::set<std::string>& paths) {
    std::vector<Condition> conditions;
    Definitions definitions;
    for (const std::string& path : paths) {
        for (const auto& [number, text] : logical_lines(contents_of(path))) {
            const std::vector<std::string_view> tokens = tokens_of(text);
            if (tokens.size() < 3 || tokens[0] != "#") continue;
            const std::string_view keyword = tokens[1];
            const std::string rest = text.substr(tokens[2].data() - text.data());
            const std::string place = fmt::format("{}:{}", path, number);
            if (keyword == "define") {
                definitions.emplace(tokens[2], rest);
            } else if (keyword == "if" || keyword == "elif") {
                conditions.push_back({place, rest});
            } else if (keyword.ends_with("ifdef") || keyword.ends_with("ifndef")) {
                conditions.push_back({place, fmt::format("defined({})", tokens[2])});
            }
        }
    }

    TargetTests tests;
    std::set<std::string> needed;
    for (Condition& condition : conditions) {
        std::set<std::string> followed;
        follow_macros(condition.expression, definitions, condition, followed);
        if (condition.macros.empty()) continue;
        needed.merge(followed);
        tests.conditions.push_back(std::move(condition));
    }
    for (const std::string& name : needed) {
        tests.definitions += fmt::format("#ifndef {}\n#define {}\n#endif\n", name,
                                         definitions.lower_bound(name)->second);
    }
    return tests;
}

}  // namespace benchrvv::source
