// `--gdb`: holding a new backend until a debugger has a breakpoint on its kernel call.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>

namespace benchrvv {

/// Where an emulator waits for gdb: a Unix socket in a private folder. Given a port instead, QEMU
/// would listen on every interface.
class DebuggerSocket {
public:
    /// Prints the command that attaches to it.
    explicit DebuggerSocket(const std::string& program);
    DebuggerSocket(const DebuggerSocket&) = delete;
    DebuggerSocket& operator=(const DebuggerSocket&) = delete;
    ~DebuggerSocket();

    [[nodiscard]] std::string path() const { return folder_ / "gdb"; }

private:
    std::filesystem::path folder_;
};

/// Prints the command that attaches to a backend that runs directly, and waits until one has.
void await_debugger(const std::string& program, pid_t process);

}  // namespace benchrvv
