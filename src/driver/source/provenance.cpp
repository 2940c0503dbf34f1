#include "driver/source/provenance.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

namespace benchrvv::source {
namespace {

bool is_as_in(const Revision& revision, const std::filesystem::path& file) {
    const std::filesystem::path old = revision.counterpart(file);
    std::error_code missing;
    return old == file || equivalent(old, file, missing) ||
           (!missing && exists(old) && contents_of(old) == contents_of(file));
}

}  // namespace

Provenance::Provenance(const Recipe& recipe, const std::set<std::string>& compiled,
                       const std::set<std::string>& linked) {
    if (recipe.revision == nullptr) return;
    const Revision& revision = *recipe.revision;
    for (const auto* files : {&compiled, &linked}) {
        for (const std::string& file : *files) {
            // A link in the export may lead back into the work tree.
            const std::filesystem::path real = std::filesystem::weakly_canonical(file);
            if (!is_as_in(revision, file) || !is_as_in(revision, real)) changed_file_ = real;
            const bool is_in_work_tree = revision.counterpart(real) != real;
            if (files == &linked && is_in_work_tree && !file.starts_with(recipe.runtime.native()) &&
                !revision.has(real)) {
                prebuilt_[real] = contents_of(real);
            }
        }
    }
    for (const File& file : recipe.units.separate) {
        const std::filesystem::path real =
            std::filesystem::weakly_canonical(recipe.compiler.directory() / file.path);
        if (file.language == Language::object && !revision.has(real))
            prebuilt_[real] = contents_of(real);
    }
}

std::string Provenance::objection_to(const Recipe& recipe,
                                     const std::set<std::string>& imports) const {
    if (!changed_file_.empty()) {
        return fmt::format(
            "the revision's build reads {} from the work tree, where it has changed. An absolute "
            "path or a link leads there: name the file relative to the source or to an -I folder",
            changed_file_);
    }
    const std::string& kernel = recipe.statement.kernel;
    if (prebuilt_.empty() || kernel.empty()) return "";
    std::vector<File> sources = recipe.units.separate;
    std::erase_if(sources, [](const File& file) { return file.language == Language::object; });
    if (mention_any(sources, {kernel}, recipe.compiler.directory())) return "";

    // C++ puts the length of a name before it.
    const std::string mangled = std::to_string(kernel.size()) + kernel;
    for (const std::string& symbol : imports) {
        if (symbol != kernel && symbol.find(mangled) == std::string::npos) continue;
        for (const auto& [path, bytes] : prebuilt_) {
            if (!mentions(bytes, symbol)) continue;
            return fmt::format(
                "{} comes from {}, which was not built from the revision: give its source in "
                "--source instead",
                kernel, path);
        }
    }
    return "";
}

}  // namespace benchrvv::source
