#include "driver/cli/source_values.hpp"

#include <algorithm>
#include <cctype>

#include "driver/grammar/text.hpp"
#include "driver/shell.hpp"

namespace benchrvv::cli {
namespace {

/// Pasted repro lines repeat their options.
void add_once(std::vector<std::string>& list, std::string_view element) {
    if (std::ranges::count(list, element) == 0) list.emplace_back(element);
}

std::vector<std::string_view> elements_of(std::string_view list) {
    std::vector<std::string_view> elements = split(list, ',');
    if (std::ranges::count(elements, "") > 0) refuse("the list has an empty element");
    return elements;
}

}  // namespace

void add_sources(Options& options, std::string_view text) {
    for (const std::string_view file : elements_of(text)) add_once(options.source.files, file);
}

void add_call(Options& options, std::string_view text) {
    add_once(options.source.calls, text);
}

void add_compiler(Options& options, std::string_view text) {
    add_once(options.source.compilers, text);
}

void add_macro(Options& options, std::string_view text) {
    const std::size_t equals = text.find('=');
    const std::string name(text.substr(0, equals));
    if (!is_identifier(name)) refuse("the form is NAME or NAME=VALUE,...");
    std::vector<Macro>& macros = options.source.macros;
    auto macro = std::ranges::find(macros, name, &Macro::name);
    if (macro == macros.end()) macro = macros.insert(macro, {name});
    if (equals == std::string_view::npos) return add_once(macro->definitions, "");
    for (const std::string_view value : elements_of(text.substr(equals + 1))) {
        add_once(macro->definitions, fmt::format("={}", value));
    }
}

void add_compiler_flags(Options& options, std::string_view text) {
    while (!text.empty()) {
        const ShellWord word = read_shell_word(text);
        if (!word.is_closed) refuse("a quote is not closed");
        if (!word.text.empty()) options.source.flags.push_back(word.text);
        text.remove_prefix(std::max<std::size_t>(word.length, 1));
    }
}

}  // namespace benchrvv::cli
