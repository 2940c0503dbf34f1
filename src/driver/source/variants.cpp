#include "driver/source/variants.hpp"

#include <algorithm>
#include <future>
#include <ranges>
#include <semaphore>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"
#include "driver/message.hpp"
#include "driver/process/cpus.hpp"
#include "driver/shell.hpp"
#include "driver/source/program.hpp"

namespace benchrvv::source {
namespace {

constexpr std::size_t most_variants = 256;

/// Every choice of one `NAME=VALUE` for each macro. The last macro changes fastest.
std::vector<Words> combinations_of(const SourceOptions& options) {
    std::vector<Words> combinations(1);
    for (const Macro& macro : options.macros) {
        std::vector<Words> longer;
        for (const Words& combination : combinations) {
            for (const std::string& definition : macro.definitions) {
                longer.emplace_back(combination).push_back(macro.name + definition);
            }
        }
        combinations = std::move(longer);
        if (combinations.size() * options.calls.size() > most_variants) {
            throw InputError(fmt::format(
                "--call and --define make more than the limit of {} variants", most_variants));
        }
    }
    return combinations;
}

/// One recipe for each call, without macros.
std::vector<Recipe> recipes_for(const SourceOptions& options, const CaseCursor& cases,
                                const std::filesystem::path& runtime) {
    const Compiler compiler(options.compiler, options.flags);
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

/// A mistyped name would have copies of one program ranked against each other. `code_hashes` has
/// the combinations of the first call, then those of the next.
void warn_of_idle_macros(const std::vector<Macro>& macros,
                         const std::vector<std::size_t>& code_hashes) {
    std::size_t stride = 1;
    for (const Macro& macro : std::views::reverse(macros)) {
        const std::size_t values = macro.definitions.size();
        bool matters = false;
        for (std::size_t index = 0; index < code_hashes.size(); ++index) {
            const std::size_t with_first_value = index - index / stride % values * stride;
            matters = matters || code_hashes[index] != code_hashes[with_first_value];
        }
        if (values > 1 && !matters) {
            tell(
                "benchrvv: warning: the macro {} changes nothing: all its values give the same "
                "code. Check its spelling, and that the source does not define it again",
                macro.name);
        }
        stride *= values;
    }
}

Variant describe(const SourceOptions& options, const std::string& call, const Words& macros) {
    Variant variant{
        .name = call,
        .words = {fmt::format("--source={}", fmt::join(options.files, ",")), "--call=" + call}};
    for (const std::string& macro : macros) {
        variant.name += " " + macro;
        variant.words.push_back("--define=" + macro);
    }
    if (!options.flags.empty()) variant.words.push_back("--cflags=" + shell_line(options.flags));
    if (!options.compiler.empty()) variant.words.push_back("--compiler=" + options.compiler);
    return variant;
}

}  // namespace

std::vector<Variant> build_variants(const SourceOptions& options, const CaseCursor& cases,
                                    const std::filesystem::path& runtime) {
    const std::vector<Words> combinations = combinations_of(options);
    const Cache cache;
    std::counting_semaphore<> free_cores(std::ssize(allowed_cpus()));
    const auto build = [&](const Recipe& recipe) {
        free_cores.acquire();
        const std::shared_ptr<void> release(nullptr, [&](void*) { free_cores.release(); });
        return build_program(recipe, cache);
    };

    std::vector<Variant> variants;
    std::vector<std::future<Program>> programs;
    for (const Recipe& plain : recipes_for(options, cases, runtime)) {
        for (const Words& macros : combinations) {
            Recipe recipe = plain;
            recipe.compiler = plain.compiler.with_macros(macros);
            variants.push_back(describe(options, plain.statement.text, macros));
            programs.push_back(std::async(std::launch::async, build, std::move(recipe)));
        }
    }

    std::set<std::string> warnings{""};
    std::vector<std::size_t> code_hashes;
    for (std::size_t index = 0; index < variants.size(); ++index) {
        try {
            const Program program = programs[index].get();
            variants[index].program = program.path;
            code_hashes.push_back(program.code_hash);
            if (warnings.insert(program.warnings).second) {
                tell("{}", program.warnings.substr(0, program.warnings.size() - 1));
            }
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", variants[index].name, error.what()));
        }
    }
    warn_of_idle_macros(options.macros, code_hashes);
    cache.trim();
    return variants;
}

}  // namespace benchrvv::source
