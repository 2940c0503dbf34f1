// The files of a git revision, for `--against`.
#pragma once

#include <filesystem>
#include <string>

namespace benchrvv::source {

/// A git revision of the repository that holds `directory`, exported into the cache.
class Revision {
public:
    /// Throws InputError if there is no git, no repository or no such revision.
    Revision(const std::string& name, const std::filesystem::path& directory);

    [[nodiscard]] const std::string& commit() const { return commit_; }
    /// Where a path of the work tree lies in the export, whether or not it exists there. A path
    /// outside the repository stays.
    [[nodiscard]] std::filesystem::path counterpart(const std::filesystem::path& path) const;

private:
    std::string commit_;
    std::filesystem::path work_tree_;
    std::filesystem::path export_;
};

}  // namespace benchrvv::source
