// Reading a project file. docs/project.md has its form.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/project/keys.hpp"

namespace benchrvv::project {

/// One key with its value.
struct Entry {
    std::string name;
    Role role = Role::run;
    /// As texts. There are several where the option can be given several times.
    std::vector<std::string> values;
    /// `FILE:LINE`
    std::string origin;
};

using Entries = std::vector<Entry>;

struct Kernel {
    std::string name;
    std::string origin;
    /// Its own keys, and those at the top of the file that it does not replace.
    Entries entries;
};

struct File {
    /// The keys at the top.
    Entries defaults;
    /// In the order of the file.
    std::vector<Kernel> kernels;
};

/// Throws InputError, with `FILE:LINE`, for bad TOML, an unknown key or a wrong type.
File read_file(const std::filesystem::path& path, const Keys& keys);

/// Null if there is none of that name.
const Entry* find_entry(const Entries& entries, std::string_view name);

}  // namespace benchrvv::project
