#include "driver/model/filter.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "driver/model/descriptor.hpp"

namespace benchrvv {
namespace {

bool run_to_end(std::vector<std::string>& command, int input, int output) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error == 0) TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0));
    return error == 0;
}

void require_all(ssize_t transferred, std::size_t size) {
    if (transferred != static_cast<ssize_t>(size)) {
        throw std::system_error(errno, std::generic_category(), "cannot pass text to LLVM");
    }
}

}  // namespace

// Files in memory, unlike pipes, need no second thread to keep both sides going.
std::optional<std::string> run_filter(std::vector<std::string> command, std::string_view input) {
    const model::Descriptor source(memfd_create("input", MFD_CLOEXEC));
    const model::Descriptor sink(memfd_create("output", MFD_CLOEXEC));
    require_all(pwrite(source.get(), input.data(), input.size(), 0), input.size());
    if (!run_to_end(command, source.get(), sink.get())) return std::nullopt;
    std::string output(lseek(sink.get(), 0, SEEK_END), '\0');
    require_all(pread(sink.get(), output.data(), output.size(), 0), output.size());
    return output;
}

}  // namespace benchrvv
