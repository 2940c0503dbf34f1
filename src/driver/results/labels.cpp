#include "driver/results/labels.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "driver/results/escape.hpp"
#include "driver/shell.hpp"

namespace benchrvv::results {
namespace {

constexpr std::size_t longest_label = 26;

/// The length of the whole words or folders that all names start with. It never ends within a
/// call, nor between its statements.
std::size_t shared_length(const std::vector<std::string>& names) {
    const std::string& first = names.front();
    std::size_t length = 0;
    int depth = 0;
    for (std::size_t at = 0; at < first.size(); ++at) {
        const auto differs = [&](const auto& name) {
            return at + 1 >= name.size() || name[at] != first[at];
        };
        if (std::ranges::any_of(names, differs)) break;
        if (first[at] == '(') ++depth;
        if (first[at] == ')') --depth;
        const auto goes_on = [&](const auto& name) { return name.find('(', at) != name.npos; };
        if (depth > 0 || std::ranges::any_of(names, goes_on)) continue;
        if (first[at] == ' ' || first[at] == '/') length = at + 1;
    }
    return length;
}

/// Leaves out a call's arguments, and then keeps the end, where variants differ.
std::string abridged(std::string name, std::size_t width) {
    while (name.starts_with("(void)") && name.find(';') != std::string::npos) {
        name.erase(0, name.find_first_not_of(' ', name.find(';') + 1));
    }
    const std::size_t open = name.find('(');
    const std::size_t close = name.rfind(')');
    if (open < close && close != std::string::npos) name.erase(open, close + 1 - open);
    return name.size() <= width ? name : ".." + name.substr(name.size() + 2 - width);
}

}  // namespace

std::string wrapped(std::string_view line, std::size_t indent) {
    std::string text;
    for (std::size_t room = terminal_width; line.size() > room; room = terminal_width - indent) {
        const std::size_t first_word = line.find_first_not_of(' ');
        std::size_t space = line.rfind(' ', room);
        if (space == std::string_view::npos || space < first_word)
            space = line.find(' ', first_word);
        if (space == std::string_view::npos) break;
        text.append(line.substr(0, space)).append("\n").append(indent, ' ');
        line.remove_prefix(space + 1);
    }
    return text.append(line).append("\n");
}

std::string fitted(const std::string& lines) {
    std::string text;
    std::istringstream stream(lines);
    for (std::string line; std::getline(stream, line);) {
        const bool is_command = line.starts_with("  repro: ") || line.starts_with("  shrunk: ");
        const std::size_t indent = std::min<std::size_t>(line.find_first_not_of(' '), 4) + 4;
        text += is_command ? line + '\n' : wrapped(printable(line), indent);
    }
    return text;
}

CaseParts parts_of(const Record& record) {
    const std::string& text = record.arguments;
    // A name may hold spaces, and is then quoted.
    const std::string known = ' ' + shell_word(field(record.parameters, "desc"));
    const std::size_t space = text.ends_with(known) ? text.size() - known.size() : text.rfind(' ');
    if (space == std::string::npos) return {text, ""};
    CaseParts parts{text.substr(0, space)};
    for (const std::string& name : record.varied) {
        const std::size_t start = parts.options.find(" --" + name + '=');
        if (start == std::string::npos) continue;
        const std::size_t length = parts.options.find(' ', start + 1) - start;
        parts.descriptor += parts.options.substr(start, length).substr(3) + ' ';
        parts.options.erase(start, length);
    }
    parts.descriptor += text.substr(space + 1);
    return parts;
}

std::string short_processor(const std::string& processor,
                            const std::vector<std::string>& processors) {
    const auto without_vendor = [](const std::string& name) {
        return name.substr(name.find_last_of("-/") + 1);
    };
    const auto clashes = [&](const std::string& other) {
        return other != processor && without_vendor(other) == without_vendor(processor);
    };
    return std::ranges::any_of(processors, clashes) ? processor : without_vendor(processor);
}

BackendLabels label_backends(const std::vector<std::string>& names) {
    if (names.empty()) return {};
    if (names.size() == 1) return {.shared = names.front(), .by_name = {{names.front(), ""}}};
    // Variants of one call share it, whichever other backends run beside them.
    std::vector<std::string> kin = names;
    std::erase_if(kin, [](const std::string& name) { return name.find('(') == std::string::npos; });
    if (kin.size() < 2) kin = names;
    const std::string shared = kin.front().substr(0, shared_length(kin));
    BackendLabels labels{.shared = shared};
    if (labels.shared.ends_with(' ')) labels.shared.pop_back();
    for (const std::string& name : names) {
        std::string label = name.starts_with(shared) ? name.substr(shared.size()) : name;
        if (label.size() > longest_label) {
            const std::string number = fmt::format("#{} ", labels.legend.size() + 1);
            labels.legend.push_back(fmt::format("{}is {}", number, label));
            label = abridged(label, longest_label - number.size()).insert(0, number);
        }
        labels.by_name[name] = label;
    }
    return labels;
}

}  // namespace benchrvv::results
