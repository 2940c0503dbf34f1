#include "driver/source/variants.hpp"

#include <algorithm>
#include <future>
#include <ranges>
#include <semaphore>
#include <set>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"
#include "driver/message.hpp"
#include "driver/process/cpus.hpp"
#include "driver/shell.hpp"
#include "driver/source/macros_off.hpp"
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
std::vector<Recipe> recipes_for(const SourceOptions& options, const CaseCursor& cases,
                                const Compiler& compiler, const std::filesystem::path& runtime) {
    std::vector<Recipe> recipes;
    for (const std::string& text : options.calls) {
        const Statement statement = read_statement(text);
        recipes.push_back({statement, {}, divide(options.files, statement), compiler, runtime});
    }
    Words offered_names;
    const auto offer = [&](std::string_view name) {
        if (std::ranges::count(offered_names, name) == 0) offered_names.emplace_back(name);
    };
    while (const std::optional<Case> next = cases()) {
        if (!next->skip_reason.empty()) continue;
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
void warn_of_idle_macros(const std::vector<Macro>& macros, const std::vector<Recipe>& recipes,
                         const std::vector<Variant>& variants) {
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
        if (values > 1 && !changes([&](std::size_t index) { return variants[index].program; }) &&
            !changes([&](std::size_t index) { return preprocessed(recipes[index]); })) {
            tell(
                "benchrvv: warning: the macro {} changes nothing: all its values give the same "
                "code. Check its spelling, and that the source does not define it again",
                macro.name);
        }
        stride *= values;
    }
}

Variant describe(const SourceOptions& options, const std::string& call, const Words& macros,
                 const std::string& compiler) {
    Variant variant{
        .call = call,
        .words = {fmt::format("--source={}", fmt::join(options.files, ",")), "--call=" + call}};
    for (const std::string& macro : macros) variant.choice.push_back("--define=" + macro);
    variant.words = joined(variant.words, variant.choice);
    if (!options.flags.empty()) variant.words.push_back("--cflags=" + shell_line(options.flags));
    if (!compiler.empty()) {
        variant.choice.push_back("--compiler=" + compiler);
        variant.words.push_back(variant.choice.back());
    }
    Words label = macros;
    if (options.compilers.size() > 1) label.push_back("compiler=" + compiler);
    variant.label = fmt::to_string(fmt::join(label, " "));
    return variant;
}

/// Builds on every core, and shows each of the compiler's warnings once.
std::vector<Program> build_each(const std::vector<Recipe>& recipes,
                                std::vector<Variant>& variants) {
    const Cache cache;
    std::counting_semaphore<> free_cores(std::ssize(allowed_cpus()));
    const auto build = [&](const Recipe& recipe) {
        free_cores.acquire();
        const std::shared_ptr<void> release(nullptr, [&](void*) { free_cores.release(); });
        return build_program(recipe, cache);
    };
    std::vector<std::future<Program>> pending;
    pending.reserve(recipes.size());
    for (const Recipe& recipe : recipes) {
        pending.push_back(std::async(std::launch::async, build, std::cref(recipe)));
    }

    std::vector<Program> programs;
    std::set<std::string> told{""};
    for (std::size_t index = 0; index < pending.size(); ++index) {
        try {
            const std::string& warnings = programs.emplace_back(pending[index].get()).warnings;
            if (told.insert(warnings).second) tell("{}", warnings.substr(0, warnings.size() - 1));
        } catch (const InputError& error) {
            programs.emplace_back();
            variants[index].error = error.what();
        }
    }
    cache.trim();
    return programs;
}

/// The variants of one compiler have the same extensions, so it is asked once for all their files.
void add_macros_off(std::vector<results::MacroOff>& macros, std::span<const Recipe> recipes,
                    std::span<const Program> programs) {
    std::set<std::string> files;
    for (const Program& program : programs)
        files.insert(program.files.begin(), program.files.end());
    const Recipe& recipe = recipes.front();
    for (const auto& macro :
         find_macros_off(files, recipe.compiler, recipe.units.languages.back())) {
        if (std::ranges::count(macros, macro) == 0) macros.push_back(macro);
    }
}

Build build_order(const SourceOptions& options, const CaseCursor& cases,
                  const std::filesystem::path& runtime) {
    const Words names = options.compilers.empty() ? Words{""} : options.compilers;
    const std::vector<Words> combinations = combinations_of(options, names.size());
    std::vector<Compiler> compilers;
    for (const std::string& name : names) compilers.emplace_back(name, options.flags);
    const std::vector<Recipe> calls = recipes_for(options, cases, compilers.front(), runtime);

    Build build;
    std::vector<Recipe> recipes;
    for (std::size_t compiler = 0; compiler < compilers.size(); ++compiler) {
        for (const Recipe& call : calls) {
            for (const Words& macros : combinations) {
                recipes.emplace_back(call).compiler = compilers[compiler].with_macros(macros);
                build.variants.push_back(
                    describe(options, call.statement.text, macros, names[compiler]));
            }
        }
    }

    const std::vector<Program> programs = build_each(recipes, build.variants);
    for (std::size_t index = 0; index < programs.size(); ++index) {
        build.variants[index].program = programs[index].path;
    }
    if (std::ranges::any_of(build.variants,
                            [](const Variant& variant) { return variant.program.empty(); }))
        return build;
    warn_of_idle_macros(options.macros, recipes, build.variants);
    const std::size_t each = calls.size() * combinations.size();
    for (std::size_t first = 0; first < recipes.size(); first += each) {
        add_macros_off(build.macros_off, std::span(recipes).subspan(first, each),
                       std::span(programs).subspan(first, each));
    }
    return build;
}

}  // namespace

std::vector<Build> build_all(std::span<const Order> orders, const std::filesystem::path& runtime) {
    std::vector<Build> builds;
    const std::filesystem::path home = std::filesystem::current_path();
    const std::shared_ptr<void> go_home(nullptr,
                                        [&](void*) { std::filesystem::current_path(home); });
    for (const Order& order : orders) {
        const std::filesystem::path directory = home / order.options.directory;
        std::filesystem::current_path(
            order.revision != nullptr ? order.revision->counterpart(directory) : directory);
        builds.push_back(build_order(order.options, order.cases(), runtime));
    }
    return builds;
}

NamedBuild build_variants(const SourceOptions& options, const CaseCursor& cases,
                          const std::filesystem::path& runtime) {
    const Order order{options, [&] { return cases; }};
    Build build = build_all({&order, 1}, runtime).front();
    NamedBuild named{.macros_off = build.macros_off};
    for (const Variant& variant : build.variants) {
        const std::string name = variant.call + (variant.label.empty() ? "" : " ") + variant.label;
        if (!variant.error.empty()) throw InputError(name + ": " + variant.error);
        named.variants.push_back({name, variant.program, variant.words});
    }
    return named;
}

}  // namespace benchrvv::source
