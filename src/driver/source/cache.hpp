// Where the programs of `--source` live, each under a hash of its own bytes. Every run compiles
// and links anew: no list of a build's inputs is ever complete, so none could tell that an old
// program is still right. An entry appears at once and whole, so runs need no locks.
#pragma once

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

class Cache {
public:
    /// In `$XDG_CACHE_HOME` or `~/.cache`. Throws InputError if it cannot be written.
    Cache();

    [[nodiscard]] Workshop workshop() const { return Workshop(folder_); }
    /// Takes a program out of a workshop, and gives its lasting path. Equal programs share one.
    [[nodiscard]] std::filesystem::path keep(const std::filesystem::path& program) const;
    /// Removes the entries that have been unused for longest, if there are many.
    void trim() const;

private:
    std::filesystem::path folder_;
};

}  // namespace benchrvv::source
