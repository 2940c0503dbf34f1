#include "driver/source/files.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"

namespace benchrvv::source {
namespace {

struct Kind {
    std::string_view extension;
    Language language;
    bool is_header = false;
};

using enum Language;
constexpr std::array kinds{Kind{".c", c},          Kind{".h", c, true},     Kind{".inc", c, true},
                           Kind{".inl", c, true},  Kind{".cpp", cxx},       Kind{".cc", cxx},
                           Kind{".cxx", cxx},      Kind{".C", cxx},         Kind{".hpp", cxx, true},
                           Kind{".hh", cxx, true}, Kind{".hxx", cxx, true}, Kind{".S", assembly},
                           Kind{".s", assembly},   Kind{".o", object},      Kind{".a", object}};

bool is_code(const File& file) {
    return file.language == c || file.language == cxx;
}

}  // namespace

File classify(const std::string& path, const std::filesystem::path& directory) {
    if (!std::filesystem::is_regular_file(directory / path)) {
        throw InputError(
            fmt::format("--source: there is no file '{}'", (directory / path).native()));
    }
    const std::string extension = std::filesystem::path(path).extension();
    const auto* const kind = std::ranges::find(kinds, extension, &Kind::extension);
    if (kind == kinds.end()) {
        std::string known;
        for (const Kind& other : kinds) known.append(" ").append(other.extension);
        throw InputError(fmt::format("--source: the name '{}' must end in one of{}", path, known));
    }
    // The compiler would take a leading dash for an option.
    return {path.starts_with('-') ? "./" + path : path, kind->language, kind->is_header};
}

bool mention_any(std::span<const File> files, const Words& functions,
                 const std::filesystem::path& directory) {
    return std::ranges::any_of(files, [&](const File& file) {
        // A macro among its flags may give the name.
        const std::string code =
            fmt::format("{}\n{}", contents_of(directory / file.path), fmt::join(file.flags, " "));
        return std::ranges::any_of(functions,
                                   [&](const std::string& name) { return mentions(code, name); });
    });
}

std::string contents_of(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return std::move(text).str();
}

Units divide(const std::vector<File>& files, const Statement& statement,
             const std::filesystem::path& directory) {
    // Two files may have static functions of one name, so the call gets only those that it needs.
    // If none has its function's name, a macro makes that name, and any of them may be the one.
    const auto is_called = [&](const File& file) {
        return mention_any({&file, 1}, statement.functions, directory);
    };
    const bool is_any_called = mention_any(files, statement.functions, directory);
    const auto is_for_call = [&](const File& file) {
        return is_code(file) && (file.is_header || !is_any_called || is_called(file));
    };
    // A reference needs its own file only if none of those mentions it.
    std::vector<File> for_call;
    std::ranges::copy_if(files, std::back_inserter(for_call), is_for_call);
    Words unknown = statement.helpers;
    std::erase_if(
        unknown, [&](const std::string& name) { return mention_any(for_call, {name}, directory); });
    const auto is_wanted = [&](const File& file) {
        return is_for_call(file) || (is_code(file) && mention_any({&file, 1}, unknown, directory));
    };
    const bool is_cxx = std::ranges::any_of(
        files, [&](const File& file) { return file.language == cxx && is_for_call(file); });

    Units units{.languages = {is_cxx ? cxx : c}};
    for (const File& file : files) {
        const bool fits = file.is_header || file.language == units.languages.front();
        (fits && is_wanted(file) ? units.included : units.separate).push_back(file);
    }
    if (!is_cxx && !units.included.empty() &&
        std::ranges::all_of(units.included, &File::is_header)) {
        units.languages.push_back(cxx);
    }
    return units;
}

}  // namespace benchrvv::source
