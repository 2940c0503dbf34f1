#include <exception>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "driver/cli/command_line.hpp"
#include "driver/error.hpp"
#include "driver/results/writer.hpp"
#include "driver/run/runner.hpp"
#include "driver/run/setup.hpp"

int main(int argc, char** argv) {
    using namespace benchrvv;
    try {
        const std::vector<std::string> command(argv, argv + argc);
        const std::vector<std::string> arguments(argv + 1, argv + argc);
        if (const auto status = run_subcommand(arguments)) return *status;
        const auto request =
            parse_command_line(arguments, installation_root() / BENCHRVV_DATA_DIRECTORY / "inputs");
        return request ? run_request(*request, command) : 0;
    } catch (const InputError& error) {
        fmt::print(stderr, "benchrvv: {}\n", error.what());
        return 2;
    } catch (const std::exception& error) {
        fmt::print(stderr, "benchrvv: {}\n", error.what());
        return 1;
    }
}
