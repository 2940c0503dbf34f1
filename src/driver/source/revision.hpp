// The files of a git revision, for `--against`.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace benchrvv::source {

/// A git revision of the repository that holds `directory`, exported into the cache with its
/// submodules. What git does not track, such as a build folder, is linked in from the work tree.
class Revision {
public:
    /// Throws InputError if there is no git, no repository or no such revision.
    Revision(const std::string& name, const std::filesystem::path& directory);

    [[nodiscard]] const std::string& commit() const { return commit_; }
    /// Where a path of the work tree lies in the export, whether or not it exists there. A path
    /// outside the repository stays.
    [[nodiscard]] std::filesystem::path counterpart(const std::filesystem::path& path) const;
    /// Whether the counterpart is a file of the revision itself.
    [[nodiscard]] bool has(const std::filesystem::path& path) const;
    /// Whether the file came after the revision. One that git ignores, or that lies outside the
    /// repository, belongs to every revision.
    [[nodiscard]] bool lacks(const std::filesystem::path& path) const;

private:
    class Exporter;

    std::string commit_;
    std::filesystem::path work_tree_;
    /// All of ours, with the programs. It may lie in the work tree.
    std::filesystem::path cache_;
    std::filesystem::path export_;
    /// The counterparts of the files that are neither tracked nor ignored.
    std::set<std::filesystem::path> new_files_;
};

}  // namespace benchrvv::source
