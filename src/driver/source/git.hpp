// Reading a git repository. Nothing here writes to it, takes a lock or fetches.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace benchrvv::source {

struct TreeEntry {
    enum class Kind : std::uint8_t { file, link, submodule };

    Kind kind = Kind::file;
    /// Of its blob, or of a submodule's commit.
    std::string hash;
    std::filesystem::path path;
};

class Repository {
public:
    /// The one that holds `directory`. Throws InputError if there is none, or no git.
    explicit Repository(const std::filesystem::path& directory);

    [[nodiscard]] const std::filesystem::path& work_tree() const { return work_tree_; }
    /// The hash of the commit with this name; empty if there is none.
    [[nodiscard]] std::string find_commit(const std::string& name) const;
    [[nodiscard]] bool is_shallow() const;
    [[nodiscard]] std::vector<TreeEntry> tree_of(const std::string& commit) const;
    /// The bytes as they were committed, without the filters of a checkout or of `git archive`.
    /// Throws InputError if the clone lacks any.
    [[nodiscard]] std::vector<std::string> blobs_of(std::span<const TreeEntry> entries) const;
    /// The files that are neither tracked nor ignored.
    [[nodiscard]] std::vector<std::filesystem::path> new_files() const;
    /// A folder that is ignored as a whole is one of these.
    [[nodiscard]] std::vector<std::filesystem::path> ignored_paths() const;

private:
    [[nodiscard]] std::string ask(const std::vector<std::string>& words,
                                  const std::string& input = {}) const;

    std::filesystem::path work_tree_;
};

}  // namespace benchrvv::source
