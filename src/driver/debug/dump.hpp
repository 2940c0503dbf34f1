// `--dump=DIR`: the tensors of a case as NumPy files. docs/debugging.md lists them.
#pragma once

#include <filesystem>
#include <string_view>

#include "driver/case.hpp"

namespace benchrvv {

/// Throws InputError if the folder cannot be made.
void create_dump_folder(const std::filesystem::path& folder);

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
};

}  // namespace benchrvv
