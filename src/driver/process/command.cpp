#include "driver/process/command.hpp"

#include <sys/mman.h>

#include "driver/process/child.hpp"
#include "driver/process/descriptor.hpp"

namespace benchrvv {
namespace {

/// Unlike a pipe, it never fills up, so nothing has to read it while the program runs.
Descriptor file_in_memory() {
    return Descriptor(checked(memfd_create("command", MFD_CLOEXEC), "memfd_create"));
}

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

    Finished finished{.succeeded = child.wait() == 0};
    finished.text.resize(checked(lseek(output.get(), 0, SEEK_END), "lseek"));
    checked(pread(output.get(), finished.text.data(), finished.text.size(), 0), "read");
    return finished;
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
