#include "driver/source/object.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

namespace benchrvv::source {
namespace {

/// The input `-` is `text`.
Object compile_to(const std::string& path, const Recipe& recipe, const Words& command,
                  const std::string& input, std::string_view text = {}) {
    const std::string rule = path + ".d";
    // With `-isystem`, a header of the work tree counts as the system's.
    const char* const listing = recipe.revision == nullptr ? "-MMD" : "-MD";
    Object object{path, recipe.compiler.run(joined(command, {listing, "-MF", rule, "-MT", "object",
                                                             "-c", input, "-o", path}),
                                            text)};
    if (object.step.succeeded) object.files = prerequisites_in(rule, recipe.compiler.directory());
    object.origin = {command, input, std::string(text)};
    return object;
}

/// Empty unless the flag is `-DNAME` or `-DNAME=VALUE`.
std::string macro_in(const std::string& flag) {
    return flag.starts_with("-D") ? flag.substr(2, flag.find_first_of("=(") - 2) : "";
}

/// The macros to which the sources of a unit give different values. OpenBLAS, for one, names the
/// function of each file by the same macro.
std::set<std::string> disputed_macros(const std::vector<File>& included) {
    std::map<std::string, std::string> first_flags;
    std::set<std::string> disputed;
    for (const File& file : included) {
        for (const std::string& flag : file.is_header ? Words{} : file.flags) {
            const std::string name = macro_in(flag);
            if (!name.empty() && first_flags.try_emplace(name, flag).first->second != flag)
                disputed.insert(name);
        }
    }
    return disputed;
}

/// Those of the sources in the unit, or else of its first header.
Words flags_of(const std::vector<File>& included) {
    Words flags;
    for (const File& file : included) {
        if (!file.is_header && file.flags != flags) flags = joined(flags, file.flags);
    }
    const std::set<std::string> disputed = disputed_macros(included);
    std::erase_if(flags,
                  [&](const std::string& flag) { return disputed.contains(macro_in(flag)); });
    const bool has_source = !std::ranges::all_of(included, &File::is_header);
    return has_source || included.empty() ? flags : included.front().flags;
}

Words glue_command(const Recipe& recipe, Language language) {
    return recipe.compiler.compile(language, flags_of(recipe.units.included));
}

/// The user's files, each with its own values of the disputed macros, and then the calls.
std::string unit_text(const Recipe& recipe, const Glue& glue) {
    const std::set<std::string> disputed = disputed_macros(recipe.units.included);
    std::string text = "#line 1 \"glue\"\n";
    for (const File& file : recipe.units.included) {
        for (const std::string& flag : file.flags) {
            if (!disputed.contains(macro_in(flag))) continue;
            const std::size_t equals = flag.find('=');
            text += fmt::format("#undef {}\n#define {} {}\n", macro_in(flag),
                                flag.substr(2, equals - 2),
                                equals == std::string::npos ? "1" : flag.substr(equals + 1));
        }
        text += fmt::format("#include \"{}\"\n", file.path);
    }
    return fmt::format("{}#include \"{}\"\n{}", text, (recipe.runtime / "call.h").native(),
                       glue.text());
}

}  // namespace

Words probe_command(const Recipe& recipe) {
    return glue_command(recipe, recipe.units.languages.back());
}

std::string inlining_record_of(const std::string& object) {
    return object + ".yaml";
}

Object compile_glue(const Recipe& recipe, Language language, const Glue& glue,
                    const std::string& path) {
    const Words command = joined(glue_command(recipe, language),
                                 recipe.compiler.record_inlining(inlining_record_of(path)));
    return compile_to(path, recipe, command, "-", unit_text(recipe, glue));
}

Object compile_file(const Recipe& recipe, const File& file, const std::string& path) {
    Object object =
        compile_to(path, recipe, recipe.compiler.compile(file.language, file.flags), file.path);
    if (file.language == Language::assembly) object.origin = {};
    return object;
}

std::string preprocessed(const Recipe& recipe) {
    const Compiler& compiler = recipe.compiler;
    Glue glue;
    glue.add(recipe.statement, recipe.signatures, false);
    std::string text;
    for (const Language language : recipe.units.languages) {
        text += compiler.output(joined(glue_command(recipe, language), {"-E", "-"}),
                                unit_text(recipe, glue));
    }
    for (const File& file : recipe.units.separate) {
        if (file.language == Language::object) continue;
        text +=
            compiler.output(joined(compiler.compile(file.language, file.flags), {"-E", file.path}));
    }
    return text;
}

std::set<std::string> prerequisites_in(const std::string& rule_file,
                                       const std::filesystem::path& directory) {
    const std::string text = contents_of(rule_file);
    // A linker adds an empty rule for each file, after a blank line.
    const std::string rule = text.substr(0, text.find("\n\n")) + '\n';
    std::set<std::string> paths;
    std::string path;
    for (std::size_t index = rule.find(": ") + 1; index < rule.size(); ++index) {
        const std::string_view pair = std::string_view(rule).substr(index, 2);
        if (pair == "\\ " || pair == "\\#" || pair == "$$") {
            path += rule[++index];
        } else if (pair.front() == ' ' || pair.front() == '\n') {
            // The compilers spell one file with and without this.
            if (path.starts_with("./")) path.erase(0, 2);
            if (!path.empty()) paths.insert(directory / std::exchange(path, ""));
        } else if (pair != "\\\n") {
            path += pair.front();
        }
    }
    return paths;
}

std::string_view trimmed(std::string_view text) {
    return text.substr(0, text.find_last_not_of('\n') + 1);
}

}  // namespace benchrvv::source
