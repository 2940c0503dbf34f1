#include "driver/project/paths.hpp"

#include <vector>

#include <fmt/format.h>

#include "driver/error.hpp"
#include "driver/grammar/text.hpp"

namespace benchrvv::project {

namespace fs = std::filesystem;

std::string value_from_here(std::string_view option, const std::string& value,
                            const fs::path& folder) {
    if (value.empty()) return value;
    if (option == "expect-fail" || option == "dump") return folder / value;
    if (option == "output" || value.starts_with('@')) {
        const std::size_t start = option == "output" ? value.find(':') + 1 : 1;
        return value.substr(0, start) + (folder / value.substr(start)).native();
    }
    if (option != "batch" && option != "cpu" && option != "backend") return value;
    // These may also name something that ships with benchrvv.
    std::vector<std::string> elements;
    for (const std::string_view element : cli::split(value, ',')) {
        elements.emplace_back(fs::is_regular_file(folder / element) ? folder / element : element);
    }
    return cli::join(elements, ",");
}

void require_files(const Entry& entry, const fs::path& folder) {
    const bool may_be_shipped = entry.name == "cpu" || entry.name == "backend";
    if (!may_be_shipped && entry.name != "source" && entry.name != "compile-commands" &&
        entry.name != "expect-fail") {
        return;
    }
    for (const std::string& value : entry.values) {
        for (const std::string_view path : cli::split(value, ',')) {
            const bool is_name = may_be_shipped && path.find_first_of("/.") == std::string::npos;
            if (path.empty() || is_name || fs::exists(folder / path)) continue;
            const std::string hint = similar_file(path, folder);
            throw InputError(fmt::format(
                "{}: {}: there is no file {}{}", entry.origin, entry.name, cli::quote(path),
                hint.empty() ? "; paths are relative to the project file" : hint));
        }
    }
}

std::string similar_file(const fs::path& missing, const fs::path& folder) {
    std::vector<std::string> paths;
    std::error_code no_folder;
    for (const auto& file :
         fs::directory_iterator(folder / missing.parent_path() / ".", no_folder)) {
        paths.push_back(missing.parent_path() / file.path().filename());
    }
    return cli::suggestion(missing.native(),
                           std::vector<std::string_view>(paths.begin(), paths.end()));
}

}  // namespace benchrvv::project
