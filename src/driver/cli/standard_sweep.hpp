// The cases that `--source` runs when there is no descriptor. A fault in a kernel's loops shows
// only where they go round, so the shapes follow the sizes that a call names, and the dimensions
// that the options name.
#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "driver/cli/reader.hpp"

namespace benchrvv::cli {

class StandardSweep {
public:
    /// `reader` has reached its end, with a driver. It goes on with those of that driver's batch
    /// files in `shipped` that suit the calls.
    StandardSweep(Reader& reader, const std::filesystem::path& shipped,
                  std::span<const std::string> calls);

    std::optional<Group> next();

private:
    /// Where options name dimensions, a descriptor of those files is read as [ROWSx]COLS or
    /// ROWSxCOLSxINNER, and gives a shape with COLS at each of them, unless that shape has run.
    void add_shapes_for(Group group);

    Reader* reader_;
    std::vector<NamedDimension> dimensions_;
    int rank_ = 1;
    std::set<Shape> shapes_so_far_;
    std::deque<Group> pending_;
};

}  // namespace benchrvv::cli
