#include "driver/source/compile_commands.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "driver/error.hpp"
#include "driver/shell.hpp"

namespace benchrvv::source {
namespace {

namespace fs = std::filesystem;

/// Their value is in the same word or in the next.
constexpr std::array<std::string_view, 8> wanted_options{
    "-I", "-isystem", "-iquote", "-idirafter", "-include", "-imacros", "-D", "-U"};

Words words_of(std::string_view line) {
    Words words;
    for (std::size_t start = 0;
         (start = line.find_first_not_of(shell_blanks, start)) != std::string_view::npos;) {
        ShellWord word = read_shell_word(line.substr(start));
        start += word.length;
        words.push_back(std::move(word.text));
    }
    return words;
}

/// With the words of each `@FILE` in its place, and without the wrapping of `-Xclang`.
Words unwrapped(const Words& command, const fs::path& directory) {
    Words words;
    for (const std::string& word : command) {
        if (word.starts_with('@')) {
            std::ranges::move(words_of(contents_of(directory / word.substr(1))),
                              std::back_inserter(words));
        } else if (word != "-Xclang") {
            words.push_back(word);
        }
    }
    return words;
}

/// The rest, such as `-march` and `-O`, is for the machine of that build.
Words portable_flags(const Words& words, const fs::path& directory) {
    Words flags;
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (word->starts_with("-std=")) flags.push_back(*word);
        const auto* const option = std::ranges::find_if(
            wanted_options, [&](std::string_view name) { return word->starts_with(name); });
        if (option == wanted_options.end()) continue;
        std::string value = word->substr(option->size());
        // This is another option, such as `-include-pch`.
        if (value.starts_with('-')) continue;
        if (value.empty() && ++word == words.end()) break;
        if (value.empty()) value = *word;

        if (*option == "-D" || *option == "-U") {
            flags.push_back(std::string(*option) + value);
            continue;
        }
        // A header that is not in the directory is looked for along the include path.
        const bool is_header = *option == "-include" || *option == "-imacros";
        if (!is_header || fs::exists(directory / value)) value = directory / value;
        flags.insert(flags.end(), {std::string(*option), value});
    }
    return flags;
}

}  // namespace

CompileCommands::CompileCommands(const fs::path& file) {
    const auto refuse = [&](std::string_view cause) {
        return InputError(fmt::format("--compile-commands: {} {}", file.native(), cause));
    };
    if (!fs::is_regular_file(file)) {
        throw refuse(
            "is not a file. CMake writes compile_commands.json with "
            "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
    }
    nlohmann::json list;
    try {
        list = nlohmann::json::parse(contents_of(file));
    } catch (const nlohmann::json::exception& error) {
        const std::string_view text = error.what();
        throw refuse(fmt::format("is not JSON:{}", text.substr(text.find(']') + 1)));
    }
    if (!list.is_array() || list.empty()) throw refuse("has no list of commands");
    try {
        for (const nlohmann::json& entry : list) {
            const fs::path directory =
                fs::absolute(file).parent_path() / entry.at("directory").get<std::string>();
            const Words command = entry.contains("arguments")
                                      ? entry.at("arguments").get<Words>()
                                      : words_of(entry.at("command").get<std::string>());
            entries_.push_back(
                {fs::weakly_canonical(directory / entry.at("file").get<std::string>()),
                 portable_flags(unwrapped(command, directory), directory)});
        }
    } catch (const nlohmann::json::exception&) {
        throw refuse(fmt::format(
            R"(has a mistake in entry {}: each needs a "directory", a "file", and a "command" or a list of "arguments")",
            entries_.size() + 1));
    }
}

const CompileCommands::Entry& CompileCommands::nearest_to(
    const fs::path& file, const std::vector<const Entry*>& entries) {
    const auto likeness = [&](const Entry* entry) {
        const auto [mine, theirs] = std::ranges::mismatch(file, entry->file);
        const auto shared_folders = std::distance(file.begin(), mine);
        const auto further_folders = std::distance(theirs, entry->file.end());
        return std::tuple(shared_folders, entry->file.stem() == file.stem(), -further_folders,
                          entry->file.extension() == file.extension());
    };
    return **std::ranges::max_element(entries, {}, likeness);
}

void CompileCommands::add_flags_to(std::vector<File>& files, const fs::path& directory) const {
    std::vector<fs::path> paths;
    paths.reserve(files.size());
    for (const File& file : files) paths.push_back(fs::canonical(directory / file.path));
    std::vector<const Entry*> all;
    std::vector<const Entry*> given;
    for (const Entry& entry : entries_) {
        all.push_back(&entry);
        if (std::ranges::count(paths, entry.file) != 0) given.push_back(&entry);
    }
    for (std::size_t index = 0; index < files.size(); ++index) {
        const bool follows_given = files[index].is_header && !given.empty();
        files[index].flags = nearest_to(paths[index], follows_given ? given : all).flags;
    }
}

}  // namespace benchrvv::source
