// What a run decides once: where its files are, and what each case runs on.
#pragma once

#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "driver/cli/command_line.hpp"
#include "driver/model/cost_model.hpp"
#include "driver/options.hpp"
#include "driver/process/backend.hpp"
#include "driver/process/emulator.hpp"
#include "driver/results/record/run.hpp"

namespace benchrvv {

/// One backend at one vector length. A case gets a record for each target.
struct Target {
    /// As the user named it, or the call with its macros.
    std::string backend;
    Launch launch;
    /// Of the emulated CPU; 0 when the backend runs directly.
    int vlen = 0;
    Core core;
    /// What `launch` emulates.
    EmulatedCpu emulated_cpu;
    /// The options that build the backend, if it is built from source.
    std::vector<std::string> source_words;
    /// It is built from the revision of `--against`, and runs beside the target of the same name.
    bool is_former = false;

    [[nodiscard]] bool emulated() const { return !launch.emulator.empty(); }
};

struct Setup {
    Options options;
    /// The program's arguments, with its own name first.
    std::vector<std::string> command;
    std::optional<Emulator> emulator;
    /// What each emulated backend runs on.
    std::vector<Core> cores;
    /// Present in mode M.
    std::optional<CostModel> cost_model;
    std::vector<Target> targets;
    /// What the emulator is too old to check, in words for the summary.
    std::vector<std::string> checks_off;
    /// Those that `make_setup` has yet to wait for. Each throws if a log cannot be read.
    std::vector<std::shared_future<void>> log_probes;
    std::vector<results::MacroOff> macros_off;

    /// Whether a failure is tried again on other CPUs, to say what it depends on.
    bool diagnoses = true;

    /// How to start an emulated target's backend on another CPU.
    [[nodiscard]] Launch launch_on(const Target& target, const EmulatedCpu& cpu) const;
};

/// The folder above `bin`, in a build tree or an installation.
std::filesystem::path installation_root();

/// Builds the backends of `--source`, and adds their names to the options' backends. Throws
/// InputError if that fails, or for a backend or an emulator that is missing or
/// unfit.
Setup make_setup(const Suite& request, const std::vector<std::string>& command);

/// The letters that `--mode` takes.
std::string_view mode_name(Mode mode);

constexpr bool is_timed(Mode mode) {
    return mode == Mode::time || mode == Mode::check_and_time;
}

}  // namespace benchrvv
