// `compare`, `merge` and `report`: the commands that work on stored results.
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "driver/error.hpp"
#include "driver/help_layout.hpp"
#include "driver/results/compare/compare.hpp"
#include "driver/results/compare/history.hpp"
#include "driver/results/merge.hpp"
#include "driver/results/output.hpp"
#include "driver/results/report/report.hpp"
#include "driver/results/threshold.hpp"
#include "driver/results/writer.hpp"

namespace benchrvv {
namespace results {
namespace {

using Words = std::vector<std::string>;

void write_all(Output output, std::string_view text) {
    output.write(text);
    output.close();
}

/// False when the arguments asked for the help, which it has then printed.
bool parse(CLI::App& command, const Words& arguments) {
    command.formatter(std::make_shared<HelpLayout>());
    try {
        command.parse(Words(arguments.rbegin(), arguments.rend() - 1));
        return true;
    } catch (const CLI::CallForHelp&) {
        write_all(Output(), command.help());
        return false;
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{}; see {} --help", error.what(), command.get_name()));
    }
}

CLI::Option* add_threshold(CLI::App& command, std::string& threshold) {
    threshold = "5%";
    return command
        .add_option("--threshold", threshold, "The smallest change that counts, in percent")
        ->capture_default_str();
}

void add_instructions(CLI::App& command, bool& instructions) {
    command.add_flag("--instructions", instructions, "Compare mode M's instructions, not cycles");
}

Series read_files(const Words& paths, bool instructions) {
    if (std::ranges::count(paths, "-") > 1) throw InputError("only one file can come from stdin");
    Series files;
    for (const std::string& path : paths) {
        keep_one_figure(files.emplace_back(read_results(path)), instructions);
    }
    return files;
}

int run_compare(const Words& arguments) {
    CLI::App command("Compares two runs, a history of runs, or the backends of one run.",
                     "benchrvv compare");
    command.footer(
        "Exits with 1 when a case is slower, newly failing or newly skipped, or when the new run "
        "is\n"
        "incomplete. Examples:\n"
        "  benchrvv compare base.json new.json --threshold=3%\n"
        "  benchrvv compare monday.json tuesday.json wednesday.json\n"
        "  benchrvv --mode=M --backend=scalar,rvv --eltwise 4096 | benchrvv compare -");
    std::string first;
    Words paths;
    std::string threshold;
    std::string format = "text";
    bool instructions = false;
    RunComparison runs;
    BackendComparison backends;
    command.add_option("BASE.json", first, "A result file, or - for stdin")->required();
    auto* latest = command.add_option("NEW.json", paths, "Later runs, the oldest first");
    command.add_option("--format", format, "What goes to stdout")
        ->check(CLI::IsMember({"text", "table", "markdown", "json"}))
        ->capture_default_str();
    add_threshold(command, threshold)->needs(latest);
    command
        .add_flag("--changes-only", runs.changes_only, "Leave the unchanged cases out of the table")
        ->needs(latest);
    command.add_flag("--strict", runs.strict, "Exit with 1 when a case is missing or lacks cycles");
    add_instructions(command, instructions);
    command
        .add_option("--backends", backends.backends,
                    "BASE[,NEW]...: speed-ups over BASE in one file (default: all)")
        ->excludes(latest);
    command
        .add_option("--base-impl", backends.base_implementation,
                    "Average apart the cases whose BASE implementation lacks this text")
        ->excludes(latest);
    if (!parse(command, arguments)) return 0;
    runs.threshold = threshold_of(threshold);
    backends.strict = runs.strict;
    paths.insert(paths.begin(), first);

    Series files = read_files(paths, instructions);
    // Of two files, one is the base, whatever they are.
    if (files.size() > 2) files = join_shards(std::move(files));
    if (*latest && files.size() == 1) throw InputError("these are the shards of one run");
    const Sheet sheet =
        *latest ? compare_runs(files, runs) : compare_backends(files.front(), backends);
    const bool fits = format == "table" || isatty(STDOUT_FILENO) != 0;
    write_all(Output(), format == "json"       ? to_json(sheet)
                        : format == "markdown" ? to_markdown(sheet)
                                               : to_text(sheet, fits));
    return sheet.exit_status;
}

int run_merge(const Words& arguments) {
    CLI::App command("Joins the results of --shard=I/N, or converts one file to other formats.",
                     "benchrvv merge");
    command.footer(
        "Exits as the whole run would have. Example:\n"
        "  benchrvv merge shard-*.json --output=junit:tests.xml > all.json");
    Words paths;
    Words outputs;
    Options options;
    const auto formats = format_names();
    command.add_option("files", paths, "The result file of every shard")->required();
    command.add_option("--format", options.format, "What goes to stdout")
        ->check(CLI::IsMember(Words(formats.begin(), formats.end())))
        ->capture_default_str();
    command.add_flag("-v,--verbose", options.verbosity,
                     "Add each kernel's own table to a project's");
    command.add_option("--output", outputs, "Also write a file")
        ->type_name("FORMAT:PATH")
        ->allow_extra_args(false);
    if (!parse(command, arguments)) return 0;
    for (const std::string& output : outputs) options.outputs.push_back(parse_output_file(output));
    options.input_files = paths;
    return merge(paths, options);
}

int run_report(const Words& arguments) {
    CLI::App command("Writes one HTML page that works offline.", "benchrvv report");
    command.footer("Example:\n  benchrvv report monday.json tuesday.json -o report.html");
    Words paths;
    std::string page;
    std::string threshold;
    bool instructions = false;
    command.add_option("files", paths, "Result files, the oldest first")->required();
    command.add_option("-o,--output", page, "The page; stdout without it");
    add_threshold(command, threshold);
    add_instructions(command, instructions);
    if (!parse(command, arguments)) return 0;
    // In `report -o *.json`, the page's name is forgotten and the first result takes its place.
    if (std::filesystem::is_regular_file(page) && std::ifstream(page).get() == '{') {
        throw InputError(fmt::format("the page would overwrite the results in {}", page));
    }
    const std::string text =
        report_page(join_shards(read_files(paths, instructions)), threshold_of(threshold));
    write_all(page.empty() ? Output() : std::move(Output::create({page}, paths).front()), text);
    return 0;
}

}  // namespace
}  // namespace results

std::optional<int> run_subcommand(const std::vector<std::string>& arguments) {
    if (arguments.empty()) return std::nullopt;
    if (arguments.front() == "compare") return results::run_compare(arguments);
    if (arguments.front() == "merge") return results::run_merge(arguments);
    if (arguments.front() == "report") return results::run_report(arguments);
    return std::nullopt;
}

}  // namespace benchrvv
