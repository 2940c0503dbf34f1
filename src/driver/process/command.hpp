// Running a helper program, such as a compiler, to its end.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace benchrvv {

struct Finished {
    bool succeeded = false;
    /// Its stdout and stderr, as a terminal would show them.
    std::string text;
};

/// It runs in `directory`, or else in ours. Throws std::system_error if the program cannot be
/// started.
Finished run_command(const std::vector<std::string>& command, std::string_view input = {},
                     const std::string& directory = {});

/// The same for a program whose stdout is parsed: its stderr and its exit status are dropped.
std::string output_of(const std::vector<std::string>& command, std::string_view input = {},
                      const std::string& directory = {});

}  // namespace benchrvv
