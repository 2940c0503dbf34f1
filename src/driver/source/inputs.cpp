#include "driver/source/inputs.hpp"

#include <algorithm>
#include <array>

namespace benchrvv::source {
namespace {

/// Options that have a path in the same word. The last is for a path that is a word of its own.
constexpr std::array<std::string_view, 11> path_options{
    "-I", "-isystem", "-iquote", "-idirafter", "-include", "-imacros",
    "-L", "-Wl,-L",   "-Wa,-I",  "@",          ""};

class Mover {
public:
    Mover(const Revision& revision, const std::filesystem::path& directory)
        : revision_(revision), directory_(std::filesystem::current_path() / directory) {
        const std::filesystem::path place = revision.counterpart(directory_);
        // The folder of a project may be newer than the sources that it names.
        if (std::filesystem::weakly_canonical(place) == place)
            std::filesystem::create_directories(place);
        is_in_export_ = place != directory_ && std::filesystem::weakly_canonical(place) == place;
    }

    /// A plain relative path needs no change, because the compiler runs in the export.
    [[nodiscard]] std::string path(const std::filesystem::path& given) const {
        const bool stays_below = given.is_relative() && std::ranges::count(given, "..") == 0;
        const bool is_no_path = stays_below && !std::filesystem::exists(directory_ / given);
        return (stays_below && is_in_export_) || is_no_path
                   ? given
                   : revision_.counterpart(directory_ / given);
    }

    [[nodiscard]] Words flags(Words words) const {
        for (std::string& word : words) {
            const std::string option(*std::ranges::find_if(
                path_options, [&](std::string_view name) { return word.starts_with(name); }));
            const std::string value = word.substr(option.size());
            if (!value.empty() && !value.starts_with('-')) word = option + path(value);
        }
        return words;
    }

private:
    const Revision& revision_;
    std::filesystem::path directory_;
    /// False where the compiler has to run in an ignored folder, or outside the repository.
    bool is_in_export_ = false;
};

}  // namespace

Inputs moved_into(const Revision& revision, const Inputs& inputs) {
    const Mover mover(revision, inputs.directory);
    Inputs moved{
        .directory = revision.counterpart(std::filesystem::current_path() / inputs.directory),
        .flags = mover.flags(inputs.flags)};
    for (const File& file : inputs.files) {
        const std::filesystem::path path = inputs.directory / file.path;
        if (revision.lacks(path)) {
            moved.missing.push_back(path);
            continue;
        }
        if (!revision.has(path)) moved.borrowed.push_back(path);
        moved.files.push_back(
            {mover.path(file.path), file.language, file.is_header, mover.flags(file.flags)});
    }
    return moved;
}

}  // namespace benchrvv::source
