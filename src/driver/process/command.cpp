#include "driver/process/command.hpp"

#include "driver/process/child.hpp"
#include "driver/process/descriptor.hpp"

namespace benchrvv {
namespace {

Finished run(const std::vector<std::string>& command, std::string_view input,
             const std::string& directory, bool keeps_stderr) {
    const Descriptor source = file_in_memory();
    const Descriptor output = file_in_memory();
    const Descriptor dropped = file_in_memory();
    checked(pwrite(source.get(), input.data(), input.size(), 0), "write");
    Child child(command,
                {{source.get(), STDIN_FILENO},
                 {output.get(), STDOUT_FILENO},
                 {keeps_stderr ? output.get() : dropped.get(), STDERR_FILENO}},
                {}, directory);

    const bool succeeded = child.wait() == 0;
    return {succeeded, contents_of(output)};
}

}  // namespace

Finished run_command(const std::vector<std::string>& command, std::string_view input,
                     const std::string& directory) {
    return run(command, input, directory, /*keeps_stderr=*/true);
}

std::string output_of(const std::vector<std::string>& command, std::string_view input,
                      const std::string& directory) {
    return run(command, input, directory, /*keeps_stderr=*/false).text;
}

}  // namespace benchrvv
