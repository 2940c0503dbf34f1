// The files of `--source`, and which of them are compiled together with the call.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "driver/source/statement.hpp"

namespace benchrvv::source {

using Words = std::vector<std::string>;

enum class Language : std::uint8_t { c, cxx, assembly, object };

struct File {
    /// As the compiler gets it, in the directory where it runs.
    std::string path;
    Language language = Language::c;
    bool is_header = false;
    /// Its include paths and macros from `--compile-commands`.
    Words flags;

    bool operator==(const File&) const = default;
};

struct Units {
    /// These come before the call in its translation unit, so that it sees their declarations and
    /// their static functions.
    std::vector<File> included;
    /// The language of that unit. There are two to try when only `.h` files decide it.
    std::vector<Language> languages;
    /// These are compiled by themselves, if at all, and linked.
    std::vector<File> separate;
};

/// Throws InputError for a file that is missing, or whose name does not tell its language.
File classify(const std::string& path, const std::filesystem::path& directory);

Units divide(const std::vector<File>& files, const Statement& statement,
             const std::filesystem::path& directory);

/// Whether the text or the flags of any of them have the name of one of these functions.
bool mention_any(std::span<const File> files, const Words& functions,
                 const std::filesystem::path& directory);

/// Empty if the file cannot be read.
std::string contents_of(const std::filesystem::path& path);

}  // namespace benchrvv::source
