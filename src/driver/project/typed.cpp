#include "driver/project/typed.hpp"

#include <algorithm>

#include "driver/cli/words.hpp"
#include "driver/grammar/text.hpp"

namespace benchrvv::project {

std::optional<std::string> option_name(const cli::Token& word) {
    try {
        const std::optional<std::string> option = cli::as_option(word.text);
        return option ? std::optional(option->substr(0, option->find('='))) : std::nullopt;
    } catch (const std::invalid_argument& error) {
        word.reject(error.what());
    }
}

std::optional<Typed> read_typed(const std::vector<std::string>& arguments) {
    const auto names_project = [](const std::string& word) {
        return word == "--project" || cli::without_prefix(word, "--").starts_with("project=");
    };
    if (std::ranges::none_of(arguments, names_project)) return {};

    const Keys keys = all_keys();
    Typed typed;
    for (const std::string& argument : arguments) {
        cli::Token word{.text = argument};
        const std::string name = option_name(word).value_or("");
        const std::size_t equals = argument.find('=');
        const std::string value = equals == std::string::npos ? "" : argument.substr(equals + 1);
        if (name == "project") {
            if (!typed.project.empty()) word.reject("a run has one project");
            typed.project = value.empty() ? "benchrvv.toml" : value;
            continue;
        }
        if (name == "kernel") {
            if (value.empty()) word.reject("it needs names or patterns, as in --kernel='q4*,silu'");
            for (const std::string_view pattern : cli::split(value, ','))
                typed.kernels.emplace_back(pattern);
            continue;
        }
        if (name == "source" || name == "call") word.reject("in a project, it belongs in the file");
        if (name.empty() && argument.ends_with(".toml"))
            word.reject("join it to its option: --project=" + argument);
        // The compiler runs in the project's folder, but a typed path starts in the user's.
        if (name == "compile-commands" ||
            (name == "compiler" && value.find('/') != std::string::npos))
            word.text = fmt::format("--{}={}", name, std::filesystem::absolute(value).native());
        if (name == "define") typed.macros.insert(value.substr(0, value.find('=')));
        typed.names.insert(name);

        const auto key = keys.find(name);
        const Role role = key == keys.end() ? Role::cases : key->second.role;
        const bool is_of_run = role == Role::run || name == "expect-fail";
        (is_of_run              ? typed.of_run
         : role == Role::kernel ? typed.of_kernels
                                : typed.of_cases)
            .push_back(word);
    }
    return typed;
}

}  // namespace benchrvv::project
