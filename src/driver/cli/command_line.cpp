// A command is read three times: a survey for the run-wide options and the limits, a walk that
// checks every case, and the walk that runs them. No pass keeps the cases.
#include "driver/cli/command_line.hpp"

#include <algorithm>
#include <cstdio>
#include <memory>

#include "driver/cli/completion.hpp"
#include "driver/cli/custom_values.hpp"
#include "driver/cli/expansion.hpp"
#include "driver/cli/reader.hpp"
#include "driver/cli/words.hpp"
#include "driver/error.hpp"
#include "driver/families/list.hpp"

namespace benchrvv {
namespace cli {
namespace {

/// What all passes over one command share.
struct Command {
    std::vector<Token> arguments;
    Files files;
    OptionTable table;
    RunOptions run;
    /// Without the thresholds, which are known only once the kernels are built.
    sweep::Request sweeps;
};

/// The next group of a command, or else one that stands in for a missing descriptor.
std::optional<Group> next_group(Reader& reader, const Options& options) {
    if (std::optional<Group> group = reader.next()) return group;
    if (options.mode == Mode::accuracy) return reader.implied_group();
    return options.source.files.empty() ? std::nullopt : reader.implied_sweep();
}

class Walk {
public:
    Walk(std::span<const Token> arguments, Command& command, const Thresholds& thresholds = {})
        : command_(&command),
          reader_(arguments, command.files, command.table),
          sweeps_(command.sweeps) {
        sweeps_.thresholds = thresholds;
    }

    /// Moves to the next case, and says whether there was one.
    bool advance() {
        while (!expansion_ || !expansion_->advance()) {
            expansion_.reset();
            std::optional<Group> group = next_group(reader_, command_->run.options);
            if (!group) return false;
            expansion_ = std::make_unique<Expansion>(std::move(*group), command_->files, sweeps_);
        }
        return true;
    }

    [[nodiscard]] Case current() const { return expansion_->current(command_->run.canonical); }
    [[nodiscard]] const State& state() const { return expansion_->state(); }
    [[nodiscard]] bool is_in_sweep() const { return expansion_->is_sweep(); }

private:
    Command* command_;
    Reader reader_;
    sweep::Request sweeps_;
    std::unique_ptr<Expansion> expansion_;
};

/// Counts combinations without making them, so that a command past the limit is refused at once.
class Budget {
public:
    explicit Budget(Files& files) : files_(&files) {}

    void spend(const Group& group) {
        spent_ += Expansion(group, *files_, {}).combinations();
        require(group.descriptor, 1);
    }

    void require(const Token& culprit, std::int64_t repeats) const {
        const std::int64_t limit = files_->limits().cases;
        if (spent_ * static_cast<double>(repeats) <= static_cast<double>(limit)) return;
        culprit.reject(
            fmt::format("the command expands to more than the limit of {} cases", limit));
    }

private:
    Files* files_;
    double spent_ = 0;
};

void require_suitable_mode(const RunSettings& settings, const Options& options) {
    const auto require = [&](const std::string& option, bool suits, std::string_view modes) {
        const Token* token = settings.origin_of(option);
        if (token != nullptr && !suits && options.mode != Mode::list) {
            token->reject(fmt::format("it has no effect without --mode={}", modes));
        }
    };
    const bool checks = options.mode == Mode::check || options.mode == Mode::check_and_time ||
                        options.mode == Mode::model;
    require("model", options.mode == Mode::model, "M");
    if (const Token* token = settings.origin_of("threshold");
        token != nullptr && token->origin.empty() && options.against.empty())
        token->reject("it has no effect without --against");
    require("points", options.mode == Mode::accuracy, "A");
    require("shrink", checks || !options.shrink, "C, CP or M");
    require("dump", checks, "C, CP or M");
}

void settle_source(const RunSettings& settings, Options& options) {
    const SourceOptions& source = options.source;
    if (source.files.empty()) {
        if (source == SourceOptions{}) return;
        throw InputError(
            "--call, --define, --cflags, --compiler and --compile-commands need a --source");
    }
    if (source.calls.empty()) {
        throw InputError("--source needs a --call, such as --call='silu_f32(n, src, dst)'");
    }
    if (settings.origin_of("backend") == nullptr) options.backends.clear();
}

void require_cases(const Reader& reader) {
    if (reader.has_cases()) return;
    const Family* const family = reader.state().family;
    if (family == nullptr) {
        throw InputError("name a driver (" + driver_names() + ") or a --batch; see --help");
    }
    throw InputError("there is no descriptor to run; for example: benchrvv " +
                     family->about().example);
}

sweep::Request sweeps_for(const Options& options, const RunSettings& settings) {
    sweep::Request request{.limits = options.sizes, .seed = options.seed};
    // A measurement is of one number of threads.
    const bool keeps_threads = settings.origin_of("threads") != nullptr ||
                               (options.mode != Mode::check && options.mode != Mode::list);
    for (const std::string& call : options.source.calls) {
        request.calls.push_back(source::read_statement(call));
        if (keeps_threads) request.calls.back().passed.erase("threads");
    }
    return request;
}

void survey(Command& command) {
    Survey found;
    Reader reader(command.arguments, command.files, command.table, &found);
    Budget budget(command.files);
    while (const std::optional<Group> group = reader.next()) budget.spend(*group);
    command.run = command.table.settle(found.run_settings.all());
    // Only now is it known what stands in for missing descriptors.
    Options& options = command.run.options;
    settle_custom(options);
    while (const std::optional<Group> group = next_group(reader, options)) {
        budget.spend(*group);
        options.standard_sweep = group->descriptor.text == sweep_word;
    }
    command.sweeps = sweeps_for(options, found.run_settings);
    settle_source(found.run_settings, command.run.options);
    require_cases(reader);
    found.idle_options.finish();
    if (const Token* repeats = found.run_settings.origin_of("repeats-per-prb")) {
        budget.require(*repeats, command.run.repeats);
    }
    require_suitable_mode(found.run_settings, command.run.options);
}

/// The run-wide options in the file are passed over, so that it can hold whole repro lines.
void add_expected_failures(Command& command, const std::string& file) {
    if (!command.files.exists(file)) Token{.text = "--expect-fail=" + file}.reject("no such file");
    const std::vector arguments{Token{.text = "--batch=" + file}};
    Reader reader(arguments, command.files, command.table);
    Budget budget(command.files);
    while (const std::optional<Group> group = reader.next()) budget.spend(*group);
    reader.refuse_trailing_kinds();
    for (Walk walk(arguments, command); walk.advance();) {
        command.run.options.expected_failures.push_back(
            {walk.current().identity, walk.state().failure_kinds, walk.state().kernels});
    }
}

void settle_threads(Case& test_case, const Options& options) {
    std::int32_t& threads = test_case.problem.threads;
    if (threads == 0) threads = options.threads;
    if (threads > 1 && options.mode == Mode::model && test_case.skip_reason.empty()) {
        test_case.skip_reason = "Case not supported: mode M models one core";
    }
}

CaseCursor open_cursor(const std::shared_ptr<Command>& command, const Thresholds& thresholds) {
    return [command, walk = std::make_shared<Walk>(command->arguments, *command, thresholds),
            index = std::int64_t{0}]() mutable -> std::optional<Case> {
        if (index % command->run.repeats == 0 && !walk->advance()) return std::nullopt;
        std::optional<Case> next = walk->current();
        next->index = index++;
        settle_threads(*next, command->run.options);
        name_sizes(*next, command->run.options);
        return next;
    };
}

}  // namespace
}  // namespace cli

bool answer_question(const std::vector<std::string>& arguments) {
    using namespace cli;
    const Family* family = nullptr;
    bool wants_help = false;
    for (const std::string& argument : arguments) {
        if (argument == "--version") {
            fmt::print("benchrvv {}\n", BENCHRVV_VERSION);
            return true;
        }
        if (const auto line = without_prefix(argument, "--complete="); line != argument) {
            OptionTable table;
            for (const std::string& word : completions(line, table)) fmt::print("{}\n", word);
            return true;
        }
        wants_help = wants_help || argument == "--help" || argument == "-h";
        if (const Family* named = find_family(without_prefix(argument, "--"))) family = named;
    }
    if (wants_help) fmt::print("{}", OptionTable().help(family));
    return wants_help;
}

Suite read_command(const std::vector<std::string>& arguments, const std::filesystem::path& inputs,
                   const Limits& limits) {
    std::vector<cli::Token> words;
    words.reserve(arguments.size());
    for (const std::string& argument : arguments) words.push_back({.text = argument});
    return read_suite(std::move(words), inputs, limits);
}

Suite read_suite(std::vector<cli::Token> words, const std::filesystem::path& inputs,
                 const Limits& limits) {
    const std::shared_ptr<cli::Command> command(
        new cli::Command{std::move(words), {inputs, limits}});
    cli::survey(*command);
    for (const std::string& file : command->run.expected_failure_files) {
        cli::add_expected_failures(*command, file);
    }
    std::int64_t count = 0;
    bool has_sweep = false;
    for (cli::Walk walk(command->arguments, *command); walk.advance();) {
        count += command->run.repeats;
        has_sweep = has_sweep || walk.is_in_sweep();
        if (walk.state().family != &cli::custom_family() &&
            command->run.options.source.custom == CustomOptions())
            continue;
        Case test_case = walk.current();
        cli::name_sizes(test_case, command->run.options);
    }
    Options& options = command->run.options;
    options.input_files = command->files.paths();
    std::ranges::copy(options.backends, std::back_inserter(options.input_files));
    std::ranges::copy(options.source.files, std::back_inserter(options.input_files));
    return Suite{.options = options,
                 .case_count = count,
                 .has_sweep = has_sweep,
                 .walk = std::bind_front(cli::open_cursor, command)};
}

}  // namespace benchrvv
