#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <exception>
#include <string>
#include <system_error>
#include <vector>

#include "driver/error.hpp"
#include "driver/message.hpp"
#include "driver/project/planning.hpp"
#include "driver/results/writer.hpp"
#include "driver/run/program_model.hpp"
#include "driver/run/runner.hpp"
#include "driver/run/setup.hpp"

namespace {

void secure_standard_streams() {
    // The next file or socket would take the number of a closed stream, and get its text.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
    // A write must fail rather than kill, so that the other outputs can be finished. The backends
    // inherit this, so a kernel that prints to a closed pipe does not seem to crash.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool is_closed_pipe(const std::exception& error) {
    const auto* const cause = dynamic_cast<const std::system_error*>(&error);
    return cause != nullptr && cause->code() == std::errc::broken_pipe;
}

}  // namespace

int main(int argc, char** argv) {
    using namespace benchrvv;
    secure_standard_streams();
    try {
        const std::vector<std::string> command(argv, argv + argc);
        const std::vector<std::string> arguments(argv + 1, argv + argc);
        if (!arguments.empty() && arguments.front() == "model") {
            return model_program({arguments.begin() + 1, arguments.end()});
        }
        if (const auto status = run_subcommand(arguments)) return *status;
        std::optional<Plan> plan =
            make_plan(arguments, installation_root() / BENCHRVV_DATA_DIRECTORY / "inputs");
        return plan ? run_plan(*std::move(plan), command) : 0;
    } catch (const InputError& error) {
        tell("benchrvv: {}", error.what());
        return 2;
    } catch (const std::exception& error) {
        if (is_closed_pipe(error)) return 128 + SIGPIPE;
        tell("benchrvv: {}", error.what());
        return 1;
    }
}
