// Where the programs of `--source` live, each under a hash of its own bytes. Every run compiles
// and links anew: no list of a build's inputs is ever complete, so none could tell that an old
// program is still right. The files of git revisions live beside them. An entry appears at once
// and whole, so runs need no locks.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <string_view>

namespace benchrvv::source {

/// A folder for the files of one build, removed with its owner.
class Workshop {
public:
    explicit Workshop(const std::filesystem::path& parent);
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;
    ~Workshop();

    [[nodiscard]] std::string file(std::string_view name) const { return folder_ / name; }

private:
    std::filesystem::path folder_;
};

/// One folder of the cache. An entry goes when it is beyond both limits.
struct Shelf {
    std::string_view name;
    std::size_t entries_to_keep;
    std::chrono::hours shortest_stay;
};

// A run that is still going may have to start its backend again.
inline constexpr Shelf program_shelf{"programs", 100, std::chrono::hours(24)};
inline constexpr Shelf revision_shelf{"revisions", 4, std::chrono::hours(1)};

class Cache {
public:
    /// In `$XDG_CACHE_HOME` or `~/.cache`. Throws InputError if it cannot be written.
    explicit Cache(const Shelf& shelf);

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] Workshop workshop() const { return Workshop(folder_); }
    /// Takes a program out of a workshop, and gives its lasting path. Equal programs share one.
    [[nodiscard]] std::filesystem::path keep(const std::filesystem::path& program) const;
    /// Removes the entries that have been unused for longest, if there are many.
    void trim() const;

private:
    Shelf shelf_;
    std::filesystem::path folder_;
};

/// Keeps `trim` away from an entry for a while, and says whether it is there.
bool mark_as_used(const std::filesystem::path& entry);

}  // namespace benchrvv::source
