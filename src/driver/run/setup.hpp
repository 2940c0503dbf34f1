// What a run decides once: where its files are, and what the cases of each suite run on.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "driver/inspection/thresholds.hpp"
#include "driver/model/cost_model.hpp"
#include "driver/options.hpp"
#include "driver/plan.hpp"
#include "driver/process/backend.hpp"
#include "driver/process/emulator.hpp"
#include "driver/results/record/run.hpp"

namespace benchrvv {

/// One backend at one vector length. A case gets a record for each target.
struct Target {
    /// As the user named it; or the call, or the kernel of a project, with its macros.
    std::string backend;
    Launch launch;
    /// Of the emulated CPU; 0 when the backend runs directly.
    int vlen = 0;
    Core core;
    /// What `launch` emulates.
    EmulatedCpu emulated_cpu;
    /// The options that select the backend in a repro line, unless its name does.
    std::vector<std::string> source_words;
    /// The statement, if it is built from source.
    std::string call;
    /// The numbers in its code that a sweep should try, if it is built from source.
    Thresholds thresholds;
    /// For `--custom`: the instructions that its call can reach, and those that its reference can.
    std::vector<std::uint64_t> kernel_code;
    std::vector<std::uint64_t> reference_code;
    /// What has run of its code, at any VLEN. Null unless it is built from source and only checked.
    std::shared_ptr<Coverage> coverage;
    /// Why a kernel of a project could not be built. It then has nothing to launch.
    std::string error;
    /// It is built from the revision of `--against`, and runs beside the target of the same name.
    bool is_former = false;

    [[nodiscard]] bool emulated() const { return !launch.emulator.empty(); }
};

/// Of one suite.
struct Setup {
    const Suite* suite = nullptr;
    /// The suite's, and what has been settled since: the backends that were built, and their VLENs.
    Options options;
    /// The program's arguments, with its own name first.
    std::vector<std::string> command;
    std::optional<Emulator> emulator;
    /// What each emulated backend runs on.
    std::vector<Core> cores;
    /// Present in mode M.
    std::optional<CostModel> cost_model;
    std::vector<Target> targets;
    /// How many records of the whole run are held against another revision.
    std::int64_t comparisons = 0;

    /// Whether each long case of a sweep runs at only one of the VLENs.
    bool deals_long_cases = false;
    /// Whether a failure is tried again on other CPUs, to say what it depends on.
    bool diagnoses = true;

    /// How to start an emulated target's backend on another CPU.
    [[nodiscard]] Launch launch_on(const Target& target, const EmulatedCpu& cpu) const;
};

/// The folder above `bin`, in a build tree or an installation.
std::filesystem::path installation_root();

struct Setups {
    /// One for each suite of the plan.
    std::vector<Setup> of_suites;
    /// What the emulator is too old to check, in words for the summary.
    std::vector<std::string> checks_off;
    std::vector<results::MacroOff> macros_off;
    std::optional<results::Revision> against;
};

/// Builds the kernels of all suites. Throws InputError for a backend or an emulator that is missing
/// or unfit, and for a `--source` outside a project that does not build. The sweeps of `plan` gain
/// the cases for the thresholds in the kernels, and it must outlive the setups.
Setups make_setups(Plan& plan, const std::vector<std::string>& command);

/// The letters that `--mode` takes.
std::string_view mode_name(Mode mode);

constexpr bool is_timed(Mode mode) {
    return mode == Mode::time || mode == Mode::check_and_time;
}

}  // namespace benchrvv
