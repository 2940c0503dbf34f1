#include "driver/process/child.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>

#include "driver/process/cpus.hpp"
#include "driver/process/descriptor.hpp"

namespace benchrvv {
namespace {

constexpr int first_spare_descriptor = 10;

/// A copy that no handover can overwrite.
Descriptor out_of_the_way(int descriptor) {
    return Descriptor(checked(fcntl(descriptor, F_DUPFD_CLOEXEC, first_spare_descriptor), "dup"));
}

/// Runs between fork and exec, so it may only make system calls.
bool detach_from(pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // A group of its own keeps Ctrl-C from looking like a crash of the kernel.
    setpgid(0, 0);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    return getppid() == parent;
}

}  // namespace

Child::Child(const std::vector<std::string>& command, const std::vector<Handover>& handovers,
             const std::vector<int>& cpus, const std::string& directory) {
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t index = 0; index < command.size(); ++index) {
        arguments[index] = const_cast<char*>(command[index].c_str());
    }
    std::vector<Descriptor> sources;
    sources.reserve(handovers.size());
    for (const Handover& handover : handovers) sources.push_back(out_of_the_way(handover.from));
    Pipe errors = open_pipe();
    errors.writer = out_of_the_way(errors.writer.get());

    const pid_t parent = getpid();
    id_ = checked(fork(), "fork");
    if (id_ == 0) {
        for (std::size_t index = 0; index < handovers.size(); ++index) {
            dup2(sources[index].get(), handovers[index].to);
        }
        if (detach_from(parent) && (cpus.empty() || allow_only(cpus)) &&
            (directory.empty() || chdir(directory.c_str()) == 0)) {
            execvp(arguments[0], arguments.data());
        }
        const int error = errno;
        _exit(write(errors.writer.get(), &error, sizeof error) < 0 ? 126 : 127);
    }
    errors.writer = {};
    int error = 0;
    if (TEMP_FAILURE_RETRY(read(errors.reader.get(), &error, sizeof error)) > 0) {
        end();
        throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
    }
}

Child::~Child() {
    end();
}

int Child::wait() {
    if (!status_) {
        int status = 0;
        TEMP_FAILURE_RETRY(waitpid(id_, &status, 0));
        status_ = status;
    }
    return *status_;
}

int Child::end() {
    if (!status_) kill(id_, SIGKILL);
    return wait();
}

}  // namespace benchrvv
