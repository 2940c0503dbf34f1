#include "driver/cli/declarations.hpp"

#include <algorithm>
#include <limits>
#include <type_traits>

#include "driver/cli/custom_values.hpp"
#include "driver/cli/run_values.hpp"
#include "driver/cli/source_values.hpp"
#include "driver/families/list.hpp"
#include "driver/grammar/limits.hpp"
#include "driver/grammar/sizes_text.hpp"
#include "driver/process/failure.hpp"
#include "driver/results/writer.hpp"

namespace benchrvv::cli {
namespace {

using Text = const std::string&;
using NameList = std::vector<std::string_view>;

constexpr std::int64_t unbounded = std::numeric_limits<std::int64_t>::max();

/// Collects declarations under the current heading and scope.
class Declarer {
public:
    explicit Declarer(RunOptions& target) : run(target), options(target.options) {}

    void section(std::string group, Scope scope = Scope::run) {
        group_ = std::move(group);
        scope_ = scope;
    }

    Declaration& add(std::string name, std::string placeholder, std::string help,
                     std::function<void(Text)> apply = {}) {
        return declarations.emplace_back(Declaration{.name = std::move(name),
                                                     .placeholder = std::move(placeholder),
                                                     .help = std::move(help),
                                                     .apply = std::move(apply),
                                                     .scope = scope_,
                                                     .group = group_});
    }

    Declaration& parsed(std::string name, std::string placeholder, std::string help,
                        void (*set)(Options&, std::string_view)) {
        return add(std::move(name), std::move(placeholder), std::move(help),
                   [set, &target = options](Text text) { set(target, text); });
    }

    void flag(std::string name, std::string help, bool& target) {
        add(std::move(name), "", std::move(help), [&target](Text text) {
            target = parse_boolean(text);
        }).default_text = target ? "true" : "false";
    }

    template <class Target>
    void number(std::string name, std::string help, Target& target, std::int64_t low,
                std::int64_t high) {
        add(std::move(name), "N", std::move(help), [&target](Text text) {
            target = static_cast<Target>(parse_integer(text));
        }).range = {low, high};
        if constexpr (std::is_integral_v<Target>) default_is(std::to_string(target));
    }

    /// These two amend the last declaration.
    void default_is(std::string text) { declarations.back().default_text = std::move(text); }
    void scope_is(Scope scope) { declarations.back().scope = scope; }

    /// Checks a name, and does nothing with it.
    void ignored(std::string name, const NameList& names) {
        add(std::move(name), "VALUE", "", [names](Text text) { find_name(text, names, "value"); });
    }

    void refused(std::string name, std::string_view cause) {
        add(std::move(name), "VALUE", "", [cause](Text) { refuse("{}", cause); });
    }

    RunOptions& run;
    Options& options;
    std::vector<Declaration> declarations;

private:
    std::string group_;
    Scope scope_ = Scope::run;
};

void declare_stream(Declarer& declare) {
    declare.section("Drivers (--DRIVER --help shows the options of one)", Scope::stream);
    for (const Family* family : families()) {
        declare.add(family->about().name, "", family->about().summary);
    }
    declare.section("Your kernel's contract, for the cases that follow", Scope::stream);
    declare.add("accept", "BOUNDS",
                "What passes: any one of ulp:N+abs:X+rel:X+lsb:N; specials:nan waives NaN inputs, "
                "and specials:any infinite ones too; ties:any takes either neighbour of a tie");
    declare.add("range", "LOW:HIGH", "Keep the inputs within this range");
    declare.section("Choosing cases", Scope::stream);
    declare
        .add("batch", "FILE",
             "Read arguments from a file; smoke, ci, large and perf/suite are built in")
        .names = {"smoke", "features", "ci", "large", "perf/suite", "perf/networks"};
    declare.add("reset", "", "Restore the driver's options and the filters");
    declare.add("match", "REGEX", "Keep the cases that match a POSIX basic regular expression");
    declare.add("impl", "NAMES", "Run only implementations with one of these in their name");
    declare.add("skip-impl", "NAMES", "Skip implementations with one of these in their name");
    declare.section("Choosing cases");
    declare.number("start", "Skip the cases before this index", declare.options.start, 0,
                   unbounded);
    declare.parsed("shard", "I/N", "Run part I of N parts of similar cost; I starts at 1",
                   set_shard);
    declare.number("repeats-per-prb", "Run each case this many times", declare.run.repeats, 1,
                   1'000'000);
}

void declare_running(Declarer& declare) {
    Options& options = declare.options;
    declare.section("Running");
    declare
        .parsed("mode", "MODE",
                "C check (default), P time, CP both, M model the cost, A sweep the accuracy, "
                "L list; and benchdnn's I, R, B, F and S",
                set_mode)
        .names = {mode_names.begin(), mode_names.end()};
    declare.default_is("c");
    declare.section("Running", Scope::targets);
    declare
        .parsed("backend", "LIST", "What is tested: rvv (default), scalar, copy, onednn or a path",
                set_backends)
        .names = {"rvv", "scalar", "copy", "onednn"};
    declare.default_is("rvv");
    declare.parsed("vlen", "LIST", "Emulated vector lengths, 128 to 1024 (default 256)", set_vlens)
        .names = {"128", "256", "512", "1024"};
    declare.default_is("256");
    declare
        .parsed("cpu", "LIST", "Cores to emulate, and to model in mode M: names or core files",
                set_cpus)
        .names = {
        "k1",           "k3",         "k230", "spacemit-x60", "spacemit-x100", "spacemit-a100",
        "xuantie-c908", "sifive-x280"};
    declare.section("Running");
    declare.add("isa", "STRING", "Emulate only these extensions, as in -march",
                [&options](Text text) { options.isa = text; });
    declare.number("threads", "Threads in a kernel (default 1)", options.threads, 1, most_threads);
    declare.number("jobs", "Cases checked at once (default: the cores)", options.jobs, 1, 1024);
    declare.scope_is(Scope::reporting);
    declare.add("seed", "N", "Chooses the data (default 0)",
                [&options](Text text) { options.seed = parse_unsigned(text); });
    declare.default_is("0");
    const NameList tolerances(tolerance_names.begin(), tolerance_names.end());
    declare
        .add("tolerance", "NAME",
             "strict (default); tight, where long sums must not drift; or benchdnn for tame data "
             "and its thresholds",
             [&options, tolerances](Text text) {
                 options.tolerance = static_cast<Tolerance>(find_name(text, tolerances, "name"));
             })
        .names = tolerances;
    declare.default_is("strict");
    declare.number("offset", "Start each buffer this many elements after a page boundary",
                   options.offset, 0, 1 << 20);
    declare.parsed("timeout", "SECONDS", "Call a case hung after this long (default: by its size)",
                   set_timeout);
    declare.flag("fail-fast", "Stop at the first failure", options.fail_fast);
    declare.flag("strict", "Fail the run if any case is skipped", options.strict);
    declare.add("expect-fail", "FILE", "A batch file of the cases that are known to fail",
                [&run = declare.run](Text text) { run.expected_failure_files.push_back(text); });
    declare.scope_is(Scope::repeatable);
    declare.section("Running", Scope::stream);
    declare.add("fails-as", "KINDS", "In that file: how the cases that follow may fail").names = {
        names_of<FailureKind>.begin(), names_of<FailureKind>.end()};
}

void declare_source(Declarer& declare) {
    declare.section("Your own kernel (without a descriptor, it runs a sweep of sizes)",
                    Scope::kernel);
    declare.parsed("source", "FILES", "C, C++, headers, assembly, objects or archives to test",
                   add_sources);
    declare.parsed("call", "STATEMENT",
                   "What runs the kernel, as in 'silu(n, src, dst)'; each one is a backend",
                   add_call);
    declare.parsed("define", "NAME=LIST", "A macro; each value is a variant", add_macro);
    declare.parsed("cflags", "TEXT", "More flags for the compiler", add_compiler_flags);
    declare.parsed("compiler", "PROGRAM",
                   "A clang (the newest by default), or a GCC for riscv64; each one is a variant",
                   add_compiler);
    Options& options = declare.options;
    declare.add("compile-commands", "FILE",
                "Take each source's include paths and macros from this compile_commands.json",
                [&options](Text text) { options.source.compile_commands = text; });
    declare.scope_is(Scope::run);
    declare.add("save-programs", "DIR", "Also copy the built programs here, to run them on a board",
                [&options](Text text) { options.save_programs = text; });
    declare.scope_is(Scope::run);
    declare.add("programs", "DIR", "Run those programs, without a compiler or the sources",
                [&options](Text text) { options.programs = text; });
    declare.scope_is(Scope::run);
    declare.add("sizes", "LIMITS",
                "The sizes that the kernel takes, as in 'rows=1:7; cols=/32; kh=2,3'",
                [&options](Text text) { options.sizes = parse_sizes_option(text); });
    declare.scope_is(Scope::run);
}

void declare_custom(Declarer& declare) {
    declare.section("Any kernel, with --custom", Scope::kernel);
    Options& options = declare.options;
    const auto buffers = [&](std::string name, std::string help, Access access) {
        declare.add(std::move(name), "DECLARATIONS", std::move(help),
                    [&options, access](Text text) { add_buffers(options, text, access); });
    };
    buffers("in", "Inputs in C, as in 'float x[n]; int shift in 0:31; int8_t w[k] slack 16'",
            Access::read);
    buffers("out", "Outputs, which are compared with those of the reference", Access::write);
    buffers("inout", "Buffers that are both", Access::read_write);
    buffers("work", "Buffers of any type that are neither generated nor compared", Access::work);
    declare.section("Any kernel, with --custom");
    const auto statement = [&](std::string name, std::string help, std::string& target) {
        declare.add(std::move(name), "STATEMENT", std::move(help),
                    [&target](Text text) { target = text; });
    };
    CustomOptions& custom = options.source.custom;
    statement("ref", "Your own reference; it sees the same names as --call", custom.reference);
    statement("setup", "Runs before the call and before the reference, untimed", custom.setup);
    statement("after", "Runs after each of them, untimed", custom.after);
}

void declare_project(Declarer& declare) {
    Options& options = declare.options;
    declare.section("A library's kernels");
    declare.add("project", "", "Run the kernels of benchrvv.toml, or with =FILE of that file",
                [&options](Text) { options.names_project = true; });
    declare.add("kernel", "GLOB,...", "Only these kernels of the project");
    declare.scope_is(Scope::stream);
    declare.add("against", "REVISION",
                "Also build the kernels from this git revision, run both, and compare",
                [&options](Text text) { options.against = text; });
    declare.parsed("threshold", "PERCENT", "The least slowdown that fails such a run (default 5%)",
                   set_threshold);
}

void declare_measuring(Declarer& declare) {
    declare.section("Measuring");
    declare.parsed("max-ms-per-prb", "MS", "Time spent on timing one case (default 200)",
                   set_time_limit);
    declare.number("fix-times-per-prb", "Take this many samples instead",
                   declare.options.fixed_samples, 0, 10'000'000);
    declare.number(
        "patience",
        "Wait up to N times the time limit for a calm core (default 10; 0 under an emulator)",
        declare.options.patience, 0, 1000);
    declare.parsed("cold-cache", "", "Time calls whose data is not in the caches", set_cold_cache);
    declare.default_is("none");
    declare.parsed("pin", "", "Keep the backends on one CPU for each thread; =0,2-3 says which",
                   set_pinned_cpus);
    const NameList models{"measured", "llvm"};
    declare
        .add("model", "NAME", "What gives mode M's cycles: measured (default) or llvm",
             [&options = declare.options, models](Text text) {
                 options.model = static_cast<ModelSource>(find_name(text, models, "model"));
             })
        .names = models;
    declare.parsed("points", "N|all", "How many inputs mode A sweeps (default 4194304)", set_points)
        .names = {"all"};
}

void declare_debugging(Declarer& declare) {
    Options& options = declare.options;
    declare.section("Debugging", Scope::reporting);
    declare.flag("shrink", "Reduce each failing case to a small one-liner", options.shrink);
    declare.add("dump", "DIR", "Write inputs, expected and actual outputs as .npy files",
                [&options](Text text) { options.dump_directory = text; });
    declare.flag("gdb", "Wait for a debugger just before the kernel call", options.gdb);
    declare.scope_is(Scope::run);
}

void declare_output(Declarer& declare) {
    Options& options = declare.options;
    declare.section("Output", Scope::reporting);
    const NameList formats = format_names();
    declare
        .add("format", "FORMAT", "What goes to stdout: " + join(formats, ", ") + " (default json)",
             [&options](Text text) { options.format = parse_format(text); })
        .names = formats;
    declare.parsed("output", "FORMAT:PATH", "Also write a file; may be repeated", add_output);
    declare.scope_is(Scope::repeatable);
    declare.number("verbose", "Name each case as it runs; also -v and -vN", options.verbosity, 0,
                   1000);
    declare.parsed("summary", "PARTS", "What ends text output: [no-]failures+[no-]impl",
                   set_summary);
    declare.scope_is(Scope::repeatable);
    declare.flag("canonical", "Spell out default options in each case", declare.run.canonical);
    declare.section("Output", Scope::stream);
    declare.add("perf-template", "TEXT", "benchdnn's template for timings in text output");
    declare.add("help", "", "Show this, or after a driver that driver's help");
    declare.add("version", "", "Show the version");
}

void declare_benchdnn(Declarer& declare) {
    Options& options = declare.options;
    declare.section("");
    declare.add("global-impl", "NAMES", "",
                [&options](Text text) { options.global_filter = parse_filter(text, false); });
    declare.add("global-skip-impl", "NAMES", "",
                [&options](Text text) { options.global_filter = parse_filter(text, true); });
    declare.flag("check-ref-impl", "", options.check_reference_implementation);
    declare.flag("mem-check", "", options.check_memory);

    declare.section("", Scope::inert);
    declare.parsed("engine", "cpu", "", check_engine);
    for (const char* name : {"allow-enum-tags-only", "fast-ref", "attr-same-pd-check"}) {
        declare.add(name, "", "", parse_boolean);
    }
    declare.ignored("mode-modifier", {"P", "M", "PM", "MP"});
    declare.ignored("cpu-isa-hints", {"none", "no_hints", "prefer_ymm"});
    declare.ignored("execution-mode", {"direct"});
    declare.add("num-streams", "N", "", [](Text text) { parse_integer(text, 1); });
    declare.refused("memory-kind", "this option is for GPUs");
    declare.refused("stream-kind", "this option is for GPUs");
    declare.refused("buffer-prefix", "raw buffers are not read; give an input as --src=@FILE.npy");
}

}  // namespace

std::vector<Declaration> declare_program_options(RunOptions& run) {
    Declarer declare(run);
    declare_stream(declare);
    declare_running(declare);
    declare_source(declare);
    declare_custom(declare);
    declare_project(declare);
    declare_measuring(declare);
    declare_debugging(declare);
    declare_output(declare);
    declare_benchdnn(declare);
    return std::move(declare.declarations);
}

bool must_match_in_shards(std::string_view name) {
    const NameList changing_no_verdict{"shard",     "jobs",   "pin",     "patience",
                                       "fail-fast", "shrink", "dump",    "gdb",
                                       "format",    "output", "verbose", "summary"};
    // The results hold the values of these, so it does not matter how they were spelled.
    const NameList compared_by_value{
        "mode",   "backend", "vlen",   "cpu",        "threads", "seed",          "tolerance",
        "offset", "timeout", "strict", "cold-cache", "points",  "check-ref-impl"};
    return std::ranges::count(changing_no_verdict, name) +
               std::ranges::count(compared_by_value, name) ==
           0;
}

Declaration declare_axis(const Axis& axis) {
    Declaration declaration{.name = axis.name,
                            .placeholder = axis.placeholder,
                            .help = axis.help,
                            .names = axis.names,
                            .scope = Scope::driver};
    if (axis.has_all) {
        declaration.names.emplace_back("all");
        declaration.help += ": " + join(axis.names, ", ") + ", or all";
    }
    if (!axis.default_text.empty()) declaration.help += " (default " + axis.default_text + ")";
    if (!axis.obscure) {
        declaration.group = axis.argument
                                ? "Inline values (1,-2,nan or @FILE.npy; repeated to fill)"
                                : "Options (each takes a list, and every combination runs)";
    }
    return declaration;
}

std::string program_description() {
    return "benchrvv validates and times RISC-V Vector kernels.\n\n"
           "Usage: benchrvv [OPTION]... --DRIVER [OPTION | DESCRIPTOR]...\n"
           "       benchrvv --project[=FILE] [OPTION]...\n"
           "       benchrvv compare | merge | report | model ...   (each has a --help)\n\n"
           "A descriptor runs with the driver's options to its left. key=value means --key=value.";
}

std::string program_footer() {
    std::string text = "Examples:";
    for (const Family* family : families()) text += "\n  benchrvv " + family->about().example;
    return text +
           "\n  benchrvv --source=silu.c --call='silu_f32(n, src, dst)' --eltwise alg=silu"
           "\n  benchrvv --project --mode=M --against=main"
           "\n  benchrvv --batch=smoke --vlen=128,1024 --format=text\n\n"
           "Exit status: 0 if every case that ran passed; 1 if one did not, or if a kernel\n"
           "under test ran none; 2 for a mistake in the input.";
}

std::string driver_description(const Family& family) {
    const Family::About& about = family.about();
    return fmt::format("{}.\n\nUsage: benchrvv --{} [OPTION | DESCRIPTOR]...\n\nDescriptor: {}",
                       about.summary, about.name, about.descriptor);
}

std::string driver_footer(const Family& family) {
    return fmt::format(
        "Example:\n  benchrvv {}\n\nbenchrvv --help shows the options of a whole run.",
        family.about().example);
}

}  // namespace benchrvv::cli
