#include "driver/run/built_targets.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "driver/error.hpp"
#include "driver/source/saved_programs.hpp"

namespace benchrvv {
namespace {

using source::Build;
using source::Variant;

const SourceOptions& former_source_of(const Suite& suite) {
    return suite.former_source ? *suite.former_source : suite.options.source;
}

std::string name_of(const Suite& suite, const Variant& variant) {
    std::string name = suite.name.empty() ? variant.call : suite.name;
    if (!suite.name.empty() && suite.options.source.calls.size() > 1) name += ": " + variant.call;
    return variant.label.empty() ? name : name + " " + variant.label;
}

Target target_of(const Suite& suite, const Variant& variant) {
    Target target{.backend = name_of(suite, variant),
                  .launch = {.program = variant.program,
                             .arguments = variant.arguments,
                             .fenced_copy = variant.fenced_copy},
                  .source_words = variant.words,
                  .call = variant.call,
                  .thresholds = variant.code.thresholds,
                  .error = variant.error};
    target.reference_code = variant.code.of_reference;
    if (!target.reference_code.empty()) target.kernel_code = variant.code.instructions;
    target.launch.tail_calls = variant.code.tail_calls;
    if (suite.options.mode == Mode::check && !variant.code.instructions.empty())
        target.coverage = std::make_shared<Coverage>(variant.code.instructions);
    if (suite.name.empty()) {
        if (target.error.empty()) return target;
        throw InputError(fmt::format("{}: {}", target.backend, target.error));
    }
    target.source_words = suite.origin_words;
    std::ranges::copy(variant.choice, std::back_inserter(target.source_words));
    return target;
}

/// The revision's variant that has most macros in common with this one, since a macro may have been
/// added, dropped or changed. Null if the only ones are those that other variants continue.
const Variant* counterpart_of(const Variant& variant, const Suite& suite, const Build& latest,
                              const Build& former) {
    const auto has = [](const Variant& one, const std::string& word) {
        return std::ranges::count(one.choice, word) > 0;
    };
    const auto is_shared = [&](const std::string& word) { return has(variant, word); };
    const auto is_of_another = [&](const std::string& word) {
        return !is_shared(word) && std::ranges::any_of(latest.variants, [&](const Variant& other) {
            return has(other, word);
        });
    };
    // A kernel's only call may have been changed too.
    const bool has_one_call =
        suite.options.source.calls.size() == 1 && former_source_of(suite).calls.size() == 1;
    const Variant* best = nullptr;
    for (const Variant& old : former.variants) {
        if ((old.call != variant.call && !has_one_call) ||
            std::ranges::any_of(old.choice, is_of_another))
            continue;
        if (best == nullptr || std::ranges::count_if(old.choice, is_shared) >
                                   std::ranges::count_if(best->choice, is_shared))
            best = &old;
    }
    return best;
}

void add_former_targets(std::vector<Target>& targets, const Suite& suite, const Build& latest,
                        const Build& former, results::Revision& revision) {
    for (const Variant& variant : latest.variants) {
        const std::string name = name_of(suite, variant);
        const Variant* const old = counterpart_of(variant, suite, latest, former);
        if (old == nullptr) {
            revision.added.push_back(name);
        } else if (!old->error.empty()) {
            revision.unbuildable[name] = old->error;
        } else if (variant.error.empty()) {
            targets.push_back({.backend = name,
                               .launch = {.program = old->program,
                                          .arguments = old->arguments,
                                          .fenced_copy = old->fenced_copy},
                               .call = old->call,
                               .is_former = true});
        }
    }
}

std::vector<Build> builds_for(std::span<const source::Order> orders, const Options& options,
                              const std::filesystem::path& runtime) {
    const bool has_folder = !options.programs.empty() || !options.save_programs.empty();
    if (has_folder && (orders.empty() || !options.against.empty()))
        throw InputError(
            "--programs and --save-programs need a --source or a --project, and do not go with "
            "--against");
    if (orders.empty()) return {};
    const std::vector<Build> builds = options.programs.empty()
                                          ? source::build_all(orders, runtime)
                                          : source::load_programs(options.programs, orders);
    if (!options.save_programs.empty()) source::save_programs(options.save_programs, builds);
    return builds;
}

}  // namespace

std::vector<std::vector<Target>> build_targets(const Plan& plan,
                                               const std::filesystem::path& runtime,
                                               Setups& setups) {
    const auto has_source = [](const Suite& suite) { return !suite.options.source.files.empty(); };
    const auto has_former = [&](const Suite& suite) {
        return plan.revision && has_source(suite) && !former_source_of(suite).files.empty();
    };
    std::vector<source::Order> orders;
    for (const Suite& suite : plan.suites) {
        const Mode mode = suite.options.mode;
        const bool is_checked =
            mode == Mode::check || mode == Mode::check_and_time || mode == Mode::model;
        const auto cases = [&suite] { return suite.cases(); };
        if (has_source(suite)) orders.push_back({suite.options.source, cases, nullptr, is_checked});
        if (has_former(suite))
            orders.push_back({former_source_of(suite), cases, plan.revision.get(), is_checked});
    }
    const std::vector<Build> builds = builds_for(orders, plan.options, runtime);
    if (plan.revision) {
        setups.against = {.name = plan.options.against,
                          .commit = plan.revision->commit(),
                          .removed = plan.removed};
    }
    std::vector<std::vector<Target>> all;
    auto next = builds.begin();
    for (const Suite& suite : plan.suites) {
        std::vector<Target>& targets = all.emplace_back();
        if (!has_source(suite)) continue;
        const Build& latest = *next++;
        for (const Variant& variant : latest.variants) targets.push_back(target_of(suite, variant));
        for (const results::MacroOff& macro : latest.macros_off) {
            if (std::ranges::count(setups.macros_off, macro) == 0)
                setups.macros_off.push_back(macro);
        }
        if (!setups.against) continue;
        const Build former = has_former(suite) ? *next++ : Build();
        add_former_targets(targets, suite, latest, former, *setups.against);
    }
    return all;
}

}  // namespace benchrvv
