// The layout of every `--help`. Newer releases of CLI11 fill the lines of a text again and drop its
// indentation, which garbles our examples and lists. This keeps them as they are written.
#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

namespace benchrvv {

class HelpLayout : public CLI::Formatter {
public:
    std::string make_help(const CLI::App* app, std::string name,
                          CLI::AppFormatMode mode) const override {
        return fmt::format("{}\n{}{}{}\n{}\n", app->get_description(), make_usage(app, name),
                           make_positionals(app), make_groups(app, mode), app->get_footer());
    }

    std::string make_option(const CLI::Option* option, bool is_positional) const override {
        const std::size_t width = get_column_width();
        const std::string next_line = "\n" + std::string(width, ' ');
        std::string text =
            "  " + make_option_name(option, is_positional) + make_option_opts(option);
        text += text.size() < width ? std::string(width - text.size(), ' ') : next_line;
        for (const char letter : make_option_desc(option)) {
            text += letter == '\n' ? std::string_view(next_line) : std::string_view(&letter, 1);
        }
        return text + "\n";
    }
};

}  // namespace benchrvv
