// `--dump=DIR`: the tensors of a case as NumPy files. docs/debugging.md lists them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "driver/case.hpp"

namespace benchrvv {

/// Throws InputError if the folder cannot be made.
void create_dump_folder(const std::filesystem::path& folder);

/// Removes the cases of earlier runs, but no file that `--dump` does not write. A case stays if
/// `wanted` has its index and line, or if its folder holds one of the `inputs` of this run.
void clear_dump_folder(const std::filesystem::path& folder,
                       const std::map<std::int64_t, std::string>& wanted,
                       const std::vector<std::string>& inputs);

/// The files of one case, in a folder of their own. A failed write throws.
class Dump {
public:
    /// Writes the inputs and what is expected of the outputs. `line` says which case it is.
    Dump(const std::filesystem::path& parent, const Case& test_case, std::string_view line,
         const Buffers& inputs);

    /// `label` tells one backend and VLEN from another; it is empty if there is only one.
    void add_actual(const Buffers& outputs, std::string_view label) const;

private:
    void add_as_stored(Argument argument, const void* data, std::string_view suffix) const;
    void add_expected(const Buffers& inputs) const;

    std::filesystem::path folder_;
    const Problem* problem_;
    reference::Oracle oracle_;
};

}  // namespace benchrvv
