#include "driver/process/debugger.hpp"

#include <chrono>
#include <cstdlib>
#include <thread>

#include <fmt/format.h>

#include "driver/message.hpp"
#include "driver/process/descriptor.hpp"
#include "driver/process/system_files.hpp"
#include "driver/shell.hpp"

namespace benchrvv {
namespace {

void invite(std::string_view debugger, const std::string& program, const std::string& attach) {
    tell(
        "Waiting for a debugger. In another terminal, run:\n"
        "  {} {} -ex {} -ex 'break *benchrvv_kernel_call' -ex continue",
        debugger, shell_word(program), shell_word(attach));
}

}  // namespace

DebuggerSocket::DebuggerSocket(const std::string& program) {
    std::string name = std::filesystem::temp_directory_path() / "benchrvv-XXXXXX";
    checked(mkdtemp(name.data()) == nullptr ? -1 : 0, "cannot make a folder for the debugger");
    folder_ = name;
    invite("gdb-multiarch", program, "target remote " + path());
}

DebuggerSocket::~DebuggerSocket() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

void await_debugger(const std::string& program, pid_t process) {
    invite("gdb", program, fmt::format("attach {}", process));
    const std::string status = fmt::format("/proc/{}/status", process);
    while (field_in(status, "TracerPid") == "0") {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
}

}  // namespace benchrvv
