#include "driver/source/variants.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <span>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"
#include "driver/grammar/sizes_text.hpp"
#include "driver/message.hpp"
#include "driver/shell.hpp"
#include "driver/source/compile_commands.hpp"
#include "driver/source/inputs.hpp"
#include "driver/source/macros_off.hpp"
#include "driver/source/object.hpp"
#include "driver/source/program.hpp"

namespace benchrvv::source {
namespace {

constexpr std::size_t most_variants = 256;

/// Every choice of one `NAME=VALUE` for each macro. The last macro changes fastest.
std::vector<Words> combinations_of(const SourceOptions& options, std::size_t compilers) {
    std::vector<Words> combinations(1);
    for (const Macro& macro : options.macros) {
        std::vector<Words> longer;
        for (const Words& combination : combinations) {
            for (const std::string& definition : macro.definitions) {
                longer.emplace_back(combination).push_back(macro.name + definition);
            }
        }
        combinations = std::move(longer);
        if (combinations.size() * options.calls.size() * compilers > most_variants) {
            throw InputError(fmt::format(
                "--call, --compiler and --define make more than the limit of {} variants",
                most_variants));
        }
    }
    return combinations;
}

/// One recipe for each call, with the first compiler and without macros.
std::vector<Recipe> recipes_for(const Order& order, const Inputs& inputs, const Compiler& compiler,
                                const std::filesystem::path& runtime) {
    std::vector<Recipe> recipes;
    for (const std::string& text : order.options.calls) {
        const Statement statement = read_statement(text, order.options.custom);
        recipes.push_back({statement,
                           {},
                           divide(inputs.files, statement, inputs.directory),
                           compiler,
                           runtime,
                           {},
                           order.revision,
                           order.is_checked});
    }
    const CaseCursor cases = order.cases();
    Words offered_names;
    const auto offer = [&](std::string_view name) {
        if (std::ranges::count(offered_names, name) == 0) offered_names.emplace_back(name);
    };
    while (const std::optional<Case> next = cases()) {
        if (!next->skip_reason.empty() || next->problem.custom) continue;
        const call::Variables offered = call::variables_of(next->problem);
        for (const call::Pointer& pointer : offered.pointers) offer(pointer.name);
        for (const call::Number& number : offered.numbers) offer(number.name);
        for (Recipe& recipe : recipes) {
            const call::Variables named = call::only(offered, recipe.statement.names);
            recipe.signatures.try_emplace(call::signature_of(named), named);
        }
    }
    for (Recipe& recipe : recipes) recipe.offered = offered_names;
    return recipes;
}

/// A mistyped name would have copies of one program ranked against each other. The last macro
/// changes fastest among the recipes.
Words idle_macros(const std::vector<Macro>& macros, std::span<const Recipe> recipes,
                  std::span<const Program> programs, const std::set<std::string>& known) {
    Words idle;
    std::size_t stride = 1;
    for (const Macro& macro : std::views::reverse(macros)) {
        const std::size_t values = macro.definitions.size();
        const auto changes = [&](const auto& code_of) {
            for (std::size_t index = 0; index < recipes.size(); ++index) {
                const std::size_t first = index - index / stride % values * stride;
                if (index != first && code_of(index) != code_of(first)) return true;
            }
            return false;
        };
        // Equal programs may also come from code that differs until it is optimized.
        if (values > 1 && !known.contains(macro.name) &&
            !changes([&](std::size_t index) { return programs[index].path; }) &&
            !changes([&](std::size_t index) { return preprocessed(recipes[index]); })) {
            idle.push_back(macro.name);
        }
        stride *= values;
    }
    return idle;
}

Words words_of(const CustomOptions& custom) {
    Words words;
    if (custom.reference.empty()) return words;
    words.push_back("--ref=" + custom.reference);
    if (custom.sizes != SizeLimits{{.name = "n"}})
        words.push_back("--sizes=" + cli::to_text(custom.sizes));
    for (const Declaration& buffer : custom.buffers) {
        const std::string start = std::string(buffer.option()) + "=";
        if (!words.back().starts_with(start)) words.push_back(start);
        words.back() += (words.back() == start ? "" : "; ") + buffer.text;
    }
    if (!custom.setup.empty()) words.push_back("--setup=" + custom.setup);
    if (!custom.after.empty()) words.push_back("--after=" + custom.after);
    return words;
}

Variant describe(const SourceOptions& options, const std::string& call, const Words& macros,
                 const std::string& compiler) {
    Variant variant{
        .call = call,
        .words = {fmt::format("--source={}", fmt::join(options.files, ",")), "--call=" + call}};
    for (const std::string& macro : macros) variant.choice.push_back("--define=" + macro);
    variant.words = joined(variant.words, variant.choice);
    variant.words = joined(variant.words, words_of(options.custom));
    if (!options.flags.empty()) variant.words.push_back("--cflags=" + shell_line(options.flags));
    if (!options.compile_commands.empty())
        variant.words.push_back("--compile-commands=" + options.compile_commands);
    if (!compiler.empty()) {
        variant.choice.push_back("--compiler=" + compiler);
        variant.words.push_back(variant.choice.back());
    }
    Words label = macros;
    if (options.compilers.size() > 1) label.push_back("compiler=" + compiler);
    variant.label = fmt::to_string(fmt::join(label, " "));
    return variant;
}

/// Builds all the orders together. What several of them ask is found out once, and said once.
class Foreman {
public:
    explicit Foreman(std::filesystem::path runtime) : runtime_(std::move(runtime)) {}

    std::vector<Build> build(std::span<const Order> orders) {
        std::vector<Plan> plans;
        for (const Order& order : orders) plans.push_back(plan(order));
        programs_ = build_programs(recipes_);
        std::vector<Build> builds;
        builds.reserve(plans.size());
        for (Plan& plan : plans) builds.push_back(finish(plan));
        return builds;
    }

private:
    struct Plan {
        const Order* order;
        std::vector<Variant> variants;
        Words missing_files;
        /// The variants' recipes start here. There are none if all the files are missing.
        std::size_t first = 0;
        std::size_t count = 0;
    };

    /// A compiler's command, its directory and the files that it has read.
    using Reading = std::tuple<Words, std::filesystem::path, std::set<std::string>>;

    void say_once(std::string_view text) {
        if (said_.emplace(text).second) tell("{}", text);
    }

    Inputs inputs_of(const Order& order) {
        const SourceOptions& options = order.options;
        Inputs inputs{.directory = options.directory, .flags = options.flags};
        for (const std::string& path : options.files)
            inputs.files.push_back(classify(path, options.directory));
        if (!options.compile_commands.empty()) {
            const std::filesystem::path file = options.directory / options.compile_commands;
            databases_.try_emplace(file, file)
                .first->second.add_flags_to(inputs.files, options.directory);
        }
        return order.revision == nullptr ? inputs : moved_into(*order.revision, inputs);
    }

    /// A revision is built with the work tree's compiler, even if that is a script in git.
    Compiler compiler_for(std::string name, const Order& order, const Inputs& inputs) {
        if (name.find('/') != std::string::npos && !inputs.directory.empty())
            name = absolute(order.options.directory / name);
        return compilers_.try_emplace(name, name)
            .first->second.with_flags(inputs.flags, inputs.directory);
    }

    Plan plan(const Order& order) {
        const SourceOptions& options = order.options;
        const Words names = options.compilers.empty() ? Words{""} : options.compilers;
        const std::vector<Words> combinations = combinations_of(options, names.size());
        const Inputs inputs = inputs_of(order);
        for (const std::string& file : inputs.borrowed) {
            say_once(
                fmt::format("benchrvv: warning: {} is not in git, so the revision is built with it "
                            "as it is now",
                            file));
        }
        const std::vector<Recipe> calls =
            recipes_for(order, inputs, compiler_for(names.front(), order, inputs), runtime_);

        Plan plan{.order = &order,
                  .variants = variants_of(options),
                  .missing_files = inputs.missing,
                  .first = recipes_.size()};
        for (const std::string& name : names) {
            const Compiler compiler = compiler_for(name, order, inputs);
            for (const Recipe& call : calls) {
                for (const Words& macros : combinations) {
                    if (!inputs.files.empty())
                        recipes_.emplace_back(call).compiler = compiler.with_macros(macros);
                }
            }
        }
        plan.count = recipes_.size() - plan.first;
        return plan;
    }

    inspection::KernelCode code_of(const Program& program) {
        const auto image = images_.try_emplace(program.path, program.path, *program.exports).first;
        return inspection::find_kernel_code(image->second, program.statement);
    }

    Build finish(Plan& plan) {
        const auto recipes = std::span(recipes_).subspan(plan.first, plan.count);
        const auto programs = std::span(programs_).subspan(plan.first, plan.count);
        Build build{std::move(plan.variants)};
        for (std::size_t index = 0; index < programs.size(); ++index) {
            Variant& variant = build.variants[index];
            variant.program = programs[index].path;
            variant.arguments = programs[index].arguments;
            variant.fenced_copy = programs[index].fenced_copy;
            variant.error = programs[index].error;
            if (variant.error.empty() && plan.order->revision == nullptr)
                variant.code = code_of(programs[index]);
        }
        for (Variant& variant : build.variants) {
            if (!variant.program.empty() || plan.missing_files.empty()) continue;
            variant.error =
                trimmed(fmt::format("the revision has no file {}\n{}",
                                    fmt::join(plan.missing_files, ", "), variant.error));
        }
        // Advice is for the code that the user can still change.
        if (plan.order->revision == nullptr && !recipes.empty()) {
            warn(plan.order->options, recipes, programs);
            const std::size_t each =
                recipes.size() / std::max<std::size_t>(plan.order->options.compilers.size(), 1);
            for (std::size_t first = 0; first < recipes.size(); first += each) {
                add_macros_off(build.macros_off, recipes[first], programs.subspan(first, each));
            }
        }
        return build;
    }

    void warn(const SourceOptions& options, std::span<const Recipe> recipes,
              std::span<const Program> programs) {
        for (const Program& program : programs) {
            for (const std::string& warning : program.warnings) say_once(trimmed(warning));
        }
        if (std::ranges::any_of(programs,
                                [](const Program& program) { return program.path.empty(); }))
            return;
        for (const std::string& name :
             idle_macros(options.macros, recipes, programs, idle_macros_)) {
            idle_macros_.insert(name);
            tell(
                "benchrvv: warning: the macro {} changes nothing: all its values give the same "
                "code. Check its spelling, and that the source does not define it again",
                name);
        }
    }

    /// The variants of one compiler have the same extensions, so it is asked once for all their
    /// files.
    void add_macros_off(std::vector<results::MacroOff>& macros, const Recipe& recipe,
                        std::span<const Program> programs) {
        std::set<std::string> files;
        for (const Program& program : programs)
            files.insert(program.files.begin(), program.files.end());
        const Words command = probe_command(recipe);
        const auto [known, is_new] =
            macros_off_.try_emplace({command, recipe.compiler.directory(), files});
        if (is_new) known->second = find_macros_off(files, recipe.compiler, command);
        for (const results::MacroOff& macro : known->second) {
            if (std::ranges::count(macros, macro) == 0) macros.push_back(macro);
        }
    }

    std::filesystem::path runtime_;
    std::vector<Recipe> recipes_;
    std::vector<Program> programs_;
    std::map<std::filesystem::path, inspection::ProgramImage> images_;
    std::map<std::string, Compiler> compilers_;
    std::map<std::filesystem::path, CompileCommands> databases_;
    std::map<Reading, std::vector<results::MacroOff>> macros_off_;
    std::set<std::string> idle_macros_;
    std::set<std::string> said_;
};

}  // namespace

std::vector<Variant> variants_of(const SourceOptions& options) {
    const Words compilers = options.compilers.empty() ? Words{""} : options.compilers;
    std::vector<Variant> variants;
    for (const std::string& compiler : compilers) {
        for (const std::string& call : options.calls) {
            for (const Words& macros : combinations_of(options, compilers.size()))
                variants.push_back(describe(options, call, macros, compiler));
        }
    }
    return variants;
}

std::vector<Build> build_all(std::span<const Order> orders, const std::filesystem::path& runtime) {
    return Foreman(runtime).build(orders);
}

}  // namespace benchrvv::source
