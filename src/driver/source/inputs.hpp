// The files and flags of an order as the compiler gets them, in the work tree or in a revision.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/source/files.hpp"
#include "driver/source/revision.hpp"

namespace benchrvv::source {

struct Inputs {
    /// Where the compiler runs; empty for our own folder.
    std::filesystem::path directory;
    std::vector<File> files;
    Words flags;
    /// The sources that the revision does not have yet. A call may well do without them.
    Words missing;
    /// The sources that git does not have, so that the revision takes them as they are now.
    Words borrowed;
};

/// The same inputs, with every path that leads into the work tree leading into the revision.
Inputs moved_into(const Revision& revision, const Inputs& inputs);

}  // namespace benchrvv::source
