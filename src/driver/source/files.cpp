#include "driver/source/files.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include <fmt/format.h>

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

File classify(const std::string& path) {
    if (!std::filesystem::is_regular_file(path)) {
        throw InputError(fmt::format("--source: there is no file '{}'", path));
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

bool is_code(const File& file) {
    return file.language == c || file.language == cxx;
}

bool mentions_any(const File& file, const std::vector<std::string>& functions) {
    const std::string code = contents_of(file.path);
    return std::ranges::any_of(functions,
                               [&](const std::string& name) { return mentions(code, name); });
}

}  // namespace

std::string contents_of(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return std::move(text).str();
}

Units divide(const std::vector<std::string>& paths, const Statement& statement) {
    std::vector<File> files;
    std::ranges::transform(paths, std::back_inserter(files), classify);

    // Two files may have static functions of one name, so the call gets only those that it needs.
    // If none has its function's name, a macro makes that name, and any of them may be the one.
    const auto is_called = [&](const File& file) {
        return mentions_any(file, statement.functions);
    };
    const bool is_any_called = std::ranges::any_of(files, is_called);
    const auto is_wanted = [&](const File& file) {
        return is_code(file) && (file.is_header || !is_any_called || is_called(file));
    };
    const bool is_cxx = std::ranges::any_of(
        files, [&](const File& file) { return file.language == cxx && is_wanted(file); });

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
