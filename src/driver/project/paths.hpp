// The paths in a project file are relative to that file, and the run may start anywhere.
#pragma once

#include <filesystem>
#include <string>

#include "driver/project/file.hpp"

namespace benchrvv::project {

/// An option's value as it must be written for our own folder. The options that build a kernel stay
/// as they are, since the compiler runs in the project's `folder`.
std::string value_from_here(std::string_view option, const std::string& value,
                            const std::filesystem::path& folder);

/// Throws InputError, with the entry's place, if it names a file that is not there.
void require_files(const Entry& entry, const std::filesystem::path& folder);

/// "; did you mean 'PATH'?" if a file beside the missing one has a similar name.
std::string similar_file(const std::filesystem::path& missing, const std::filesystem::path& folder);

}  // namespace benchrvv::project
