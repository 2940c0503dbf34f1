#include "driver/project/planning.hpp"

#include <unistd.h>

#include <algorithm>

#include "driver/cli/command_line.hpp"
#include "driver/error.hpp"
#include "driver/grammar/text.hpp"
#include "driver/message.hpp"
#include "driver/project/paths.hpp"
#include "driver/project/suites.hpp"

namespace benchrvv::project {
namespace {

namespace fs = std::filesystem;

void add_suite(Plan& plan, Suite suite) {
    std::vector<std::string>& inputs = plan.options.input_files;
    std::ranges::copy(suite.options.input_files, std::back_inserter(inputs));
    for (const std::string& file : suite.options.source.files)
        inputs.push_back(suite.options.source.directory / file);
    plan.suites.push_back(std::move(suite));
    plan.number_cases();
}

bool wants_revision(const Options& options) {
    return !options.against.empty() && options.mode != Mode::list;
}

void require_matches(const Typed& typed, const File& file) {
    std::vector<std::string_view> names;
    std::ranges::transform(file.kernels, std::back_inserter(names), &Kernel::name);
    for (const std::string& pattern : typed.kernels) {
        const auto fits = [&](const Kernel& kernel) { return is_named_by({pattern}, kernel.name); };
        if (std::ranges::any_of(file.kernels, fits)) continue;
        throw InputError(fmt::format("--kernel: {} has no kernel {}{}", typed.project.native(),
                                     cli::quote(pattern), cli::suggestion(pattern, names)));
    }
}

const Kernel* find_kernel(const File& file, const std::string& name) {
    const auto found = std::ranges::find(file.kernels, name, &Kernel::name);
    return found == file.kernels.end() ? nullptr : &*found;
}

/// A revision builds each kernel as its own project file says, since a call or a flag may have
/// changed with the code. Throws InputError if that file has a mistake.
void take_former_definitions(Plan& plan, const File& file, const Typed& typed,
                             const SuiteMaker& maker) {
    const fs::path path = plan.revision->counterpart(fs::absolute(typed.project));
    if (!fs::is_regular_file(path)) return;
    const File former = read_file(path, all_keys());
    for (Suite& suite : plan.suites) {
        const Kernel* const kernel = find_kernel(former, suite.name);
        suite.former_source = kernel == nullptr ? SourceOptions() : maker.source_of(*kernel);
    }
    for (const Kernel& kernel : former.kernels) {
        if (is_named_by(typed.kernels, kernel.name) && find_kernel(file, kernel.name) == nullptr)
            plan.removed.push_back(kernel.name);
    }
}

Plan plan_of_project(const Typed& typed, const fs::path& inputs) {
    if (!fs::is_regular_file(typed.project)) {
        throw InputError(fmt::format("--project: there is no file {}{}",
                                     cli::quote(typed.project.native()),
                                     similar_file(typed.project, "")));
    }
    const File file = read_file(typed.project, all_keys());
    require_matches(typed, file);
    if (const Entry* against = find_entry(file.defaults, "against");
        against != nullptr && against->values.front().empty())
        throw InputError(against->origin + ": against names no revision");
    const SuiteMaker maker(typed, file.defaults, inputs);

    Plan plan{.options = maker.run_options(), .project = typed.project};
    plan.options.input_files.push_back(typed.project);
    const bool has_format =
        typed.names.contains("format") || find_entry(file.defaults, "format") != nullptr;
    if (!has_format && isatty(STDOUT_FILENO) != 0) plan.options.format = "table";
    for (const Kernel& kernel : file.kernels) {
        if (is_named_by(typed.kernels, kernel.name)) add_suite(plan, maker.suite_of(kernel));
    }
    if (!wants_revision(plan.options)) return plan;

    plan.revision = std::make_shared<source::Revision>(plan.options.against,
                                                       fs::absolute(typed.project).parent_path());
    try {
        take_former_definitions(plan, file, typed, maker);
    } catch (const InputError& error) {
        tell(
            "benchrvv: warning: {} is built as today's project file says, since its own has a "
            "mistake: {}",
            plan.options.against, error.what());
    }
    return plan;
}

Plan plan_of_command(Suite suite) {
    Plan plan{.options = suite.options};
    if (plan.options.names_project) throw InputError("--project belongs on the command line");
    if (!plan.options.against.empty() && suite.options.source.files.empty())
        throw InputError("--against needs a --source or a --project, to build from that revision");
    if (wants_revision(plan.options)) {
        const fs::path first = fs::absolute(suite.options.source.files.front());
        plan.revision =
            std::make_shared<source::Revision>(plan.options.against, first.parent_path());
    }
    std::erase_if(suite.options.expected_failures,
                  [](const KnownFailure& known) { return !known.kernels.empty(); });
    add_suite(plan, std::move(suite));
    return plan;
}

}  // namespace
}  // namespace benchrvv::project

namespace benchrvv {

std::optional<Plan> make_plan(const std::vector<std::string>& arguments,
                              const std::filesystem::path& inputs) {
    if (answer_question(arguments)) return {};
    // An unset variable in a script must not turn the gate off.
    if (std::ranges::count(arguments, "--against=") > 0)
        throw InputError("--against= names no revision; give one, as in --against=main");
    if (const auto typed = project::read_typed(arguments))
        return project::plan_of_project(*typed, inputs);
    return project::plan_of_command(read_command(arguments, inputs));
}

}  // namespace benchrvv
