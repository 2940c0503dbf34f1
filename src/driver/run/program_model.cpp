#include "driver/run/program_model.hpp"

#include <fcntl.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>

#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "driver/error.hpp"
#include "driver/help_layout.hpp"
#include "driver/model/emulator_log.hpp"
#include "driver/model/log_parser.hpp"
#include "driver/results/output.hpp"
#include "driver/run/setup.hpp"

namespace benchrvv {
namespace {

using Words = std::vector<std::string>;

struct ProgramRequest {
    Options options;
    /// The program and its arguments.
    Words command;
    Workload workload;
};

void print(std::string_view text) {
    results::Output output;
    output.write(text);
    output.close();
}

/// Nothing when the arguments asked for the help, which it has then printed.
std::optional<ProgramRequest> parse(const Words& arguments) {
    CLI::App command("Prices the marked regions of a riscv64 program.", "benchrvv model");
    command.formatter(std::make_shared<HelpLayout>());
    command.footer(
        "A region lies between BENCHRVV_BEGIN() and BENCHRVV_END(), from <benchrvv/region.h>.\n"
        "Example:\n  benchrvv model --cpu=k1,k3 -- ./bench 4096");
    ProgramRequest request{.options = {.mode = Mode::model}};
    Options& options = request.options;
    std::string source;
    Footprint footprint;
    const auto list = [](CLI::Option* option) {
        return option->delimiter(',')->allow_extra_args(false);
    };
    list(command.add_option("--cpu", options.cpus, "Cores or core files (default spacemit-x60)"));
    list(command.add_option("--vlen", options.vlens, "For a core whose VLEN is not known"))
        ->check(CLI::IsMember({128, 256, 512, 1024}));
    command.add_option("--isa", options.isa, "The emulated extensions, as in -march");
    command.add_option("--model", source, "Which model gives the cycles")
        ->check(CLI::IsMember({"measured", "llvm"}));
    command.add_flag("-v,--verbose", options.verbosity, "Show each region's hottest loop");
    const auto bytes = [&](const char* name, std::int64_t& target, const char* help) {
        command.add_option(name, target, help)->check(CLI::Range(0L, 1L << 50));
    };
    bytes("--read", footprint.read, "The bytes that a region only reads, for model.memory");
    bytes("--written", footprint.written, "Those that it only writes");
    bytes("--updated", footprint.updated, "Those that it reads and writes");
    command.add_option("PROGRAM", request.command, "The program and its arguments")->required();
    try {
        command.parse(Words(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForHelp&) {
        print(command.help());
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{}; see benchrvv model --help", error.what()));
    }
    if (!source.empty())
        options.model = source == "llvm" ? ModelSource::llvm : ModelSource::measured;
    if (footprint.bytes() > 0) request.workload.footprint = footprint;
    return request;
}

/// Runs the program once, and gives a model for each region that it passed through.
std::vector<Model> model_regions(const ProgramRequest& request, const Setup& setup,
                                 const Target& target) {
    std::vector<Model> models;
    LogParser parser([&](const CallTrace& trace) {
        models.push_back(setup.cost_model->describe(trace, target.core, request.workload));
    });
    EmulatorLog log([&](std::string_view line) { parser.read_line(line); });
    // As on a board, with no traps laid for the program.
    EmulatedCpu cpu = target.emulated_cpu;
    cpu.poisons_lanes = false;
    Words words = setup.launch_on(target, cpu).emulator;
    std::ranges::copy(log.emulator_arguments(LogParser::log_items), std::back_inserter(words));
    words.push_back(target.launch.program);
    words.insert(words.end(), request.command.begin() + 1, request.command.end());

    const Descriptor nothing(checked(open("/dev/null", O_RDONLY | O_CLOEXEC), "/dev/null"));
    const int status =
        Child(words, {{nothing.get(), STDIN_FILENO}, {STDERR_FILENO, STDOUT_FILENO}}).wait();
    log.catch_up();
    parser.finish();
    const std::string& name = request.command.front();
    if (status != 0) {
        throw std::runtime_error(fmt::format(
            "{} ended with {} on {}", name,
            WIFSIGNALED(status) ? fmt::format("the signal \"{}\"", strsignal(WTERMSIG(status)))
                                : fmt::format("status {}", WEXITSTATUS(status)),
            target.core.name));
    }
    if (parser.unmatched_markers() > 0 || models.empty()) {
        throw InputError(fmt::format(
            "{} {}: put BENCHRVV_BEGIN() and BENCHRVV_END() from <benchrvv/region.h> around the "
            "code, one region at a time",
            name,
            parser.unmatched_markers() > 0 ? "ran a marker without its partner"
                                           : "ran no marked region"));
    }
    return models;
}

}  // namespace

int model_program(const Words& arguments) {
    std::optional<ProgramRequest> request = parse(arguments);
    if (!request) return 0;
    const std::string& program = request->command.front();
    if (!is_riscv_program(program)) {
        throw InputError(fmt::format("{} is not the path of a riscv64 program", program));
    }
    request->options.backends = {std::filesystem::absolute(program)};
    // Where Debian keeps the libraries that a dynamically linked program needs.
    setenv("QEMU_LD_PREFIX", "/usr/riscv64-linux-gnu", /*replace=*/0);
    Plan plan{.options = request->options, .suites = {{.options = request->options}}};
    const Setups setups = make_setups(plan, request->command);
    const Setup& setup = setups.of_suites.front();

    std::multimap<int, Json> by_index;
    for (const Target& target : setup.targets) {
        int index = 0;
        for (const Model& model : model_regions(*request, setup, target)) {
            by_index.emplace(index,
                             Json{{"index", index}, {"vlen", target.vlen}, {"model", model}});
            ++index;
        }
    }
    Json regions = Json::array();
    for (auto& entry : by_index) regions.push_back(std::move(entry.second));
    const Json document{{"command", request->command}, {"regions", regions}};
    print(document.dump(1, ' ', false, Json::error_handler_t::replace) + "\n");
    return 0;
}

}  // namespace benchrvv
