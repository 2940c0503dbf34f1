// The include paths and macros that a project's own build gives to each of its sources.
#pragma once

#include <filesystem>
#include <vector>

#include "driver/source/files.hpp"

namespace benchrvv::source {

class CompileCommands {
public:
    /// Throws InputError if the file is missing, or is no `compile_commands.json`.
    explicit CompileCommands(const std::filesystem::path& file);

    /// Gives each file the flags of its entry, with absolute paths. A header without one takes
    /// those of the nearest entry among `files`, and any other file those of the nearest of all.
    void add_flags_to(std::vector<File>& files, const std::filesystem::path& directory) const;

private:
    struct Entry {
        std::filesystem::path file;
        Words flags;
    };

    static const Entry& nearest_to(const std::filesystem::path& file,
                                   const std::vector<const Entry*>& entries);

    std::vector<Entry> entries_;
};

}  // namespace benchrvv::source
