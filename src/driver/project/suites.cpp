#include "driver/project/suites.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <set>

#include "driver/cli/command_line.hpp"
#include "driver/cli/words.hpp"
#include "driver/error.hpp"
#include "driver/families/list.hpp"
#include "driver/project/paths.hpp"

namespace benchrvv::project {
namespace {

using cli::Family;
using cli::find_family;
using cli::Token;

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

bool names_known_failures(const Token& word) {
    return option_name(word) == "expect-fail";
}

bool gives_cases(const Token& word) {
    return option_name(word).value_or("batch") == "batch";
}

bool has_value(const Kernel& kernel, std::string_view key) {
    const Entry* const entry = find_entry(kernel.entries, key);
    return entry != nullptr && std::ranges::count(entry->values, "") < std::ssize(entry->values);
}

/// Null if the words name none.
const Family* driver_in(const Words& words) {
    for (const Token& word : words) {
        if (const Family* family = find_family(option_name(word).value_or(""))) return family;
    }
    return nullptr;
}

/// The cases of `first`, and then those of `second` that are new.
Suite joined(Suite first, const Suite& second) {
    auto known = std::make_shared<std::set<std::vector<std::string>>>();
    for (const CaseCursor all = second.cases(); const auto next = all();)
        known->insert(next->words);
    // A shape keeps its place at the end, where a table looks for it.
    first.walk = [known, head = first.walk, tail = second.walk](const Thresholds& thresholds) {
        return [known, cursor = head(thresholds), rest = tail(thresholds),
                index = std::int64_t{0}]() mutable {
            std::optional<Case> next = cursor();
            while (next && known->contains(next->words)) next = cursor();
            if (!next) next = rest();
            if (next) next->index = index++;
            return next;
        };
    };
    first.count_cases();
    std::ranges::copy(second.options.input_files, std::back_inserter(first.options.input_files));
    return first;
}

}  // namespace

bool is_named_by(const std::vector<std::string>& patterns, const std::string& kernel) {
    return patterns.empty() || std::ranges::any_of(patterns, [&](const std::string& pattern) {
               return fnmatch(pattern.c_str(), kernel.c_str(), 0) == 0;
           });
}

SuiteMaker::SuiteMaker(const Typed& typed, const Entries& defaults, std::filesystem::path inputs)
    : typed_(&typed),
      folder_(typed.project.parent_path()),
      inputs_(std::move(inputs)),
      wording_(typed),
      run_words_(wording_.of(defaults, Role::run) + typed.of_run) {
    Words known_failures = wording_.of(defaults, Role::kernel);
    std::erase_if(known_failures, std::not_fn(names_known_failures));
    if (const Entry* known = find_entry(defaults, "expect-fail")) {
        require_files(*known, folder_);
        origin_of_known_failures_ = known->origin;
    }
    run_options_ = options_from(run_words_ + known_failures);
    // A long list is read once, and not for each kernel.
    std::erase_if(run_words_, names_known_failures);
}

Options SuiteMaker::options_from(Words words) const {
    // A command must have a case, and any will do.
    return read(std::move(words) + Words{{.text = "--eltwise"}, {.text = "1"}}).options;
}

Suite SuiteMaker::read(Words command) const {
    return read_suite(std::move(command), inputs_, {.batches_may_steer_run = false});
}

Words SuiteMaker::kernel_words(const Kernel& kernel) const {
    Words words = wording_.of(kernel.entries, Role::kernel) + typed_->of_kernels;
    // A project is run in every mode, and this option is for one of them.
    std::erase_if(words, [&](const Token& word) {
        return option_name(word) == "points" && !word.origin.empty() &&
               run_options_.mode != Mode::accuracy;
    });
    // Those at the top of the file are meant for the kernels that have a reference.
    std::erase_if(words, [&](const Token& word) {
        const std::set<std::string> of_custom{"in", "out", "inout", "work", "setup", "after"};
        return !has_value(kernel, "ref") && of_custom.contains(option_name(word).value_or(""));
    });
    if (has_value(kernel, "source")) return words;
    // It has only backends, so the flags at the top of the file are not meant for it.
    std::erase_if(words, [](const Token& word) {
        const std::optional<std::string> name = option_name(word);
        return name == "cflags" || name == "define" || name == "compiler" ||
               name == "compile-commands";
    });
    return words;
}

Words SuiteMaker::settings_of(const Kernel& kernel) const {
    Words words = kernel_words(kernel);
    std::erase_if(words, [&](const Token& word) {
        return names_known_failures(word) && word.origin == origin_of_known_failures_;
    });
    return run_words_ + words + wording_.of(kernel.entries, Role::contract);
}

Words SuiteMaker::driver_words(const Kernel& kernel) const {
    // A repro line has its own driver.
    if (driver_in(typed_->of_cases) != nullptr) return typed_->of_cases;
    Words own = wording_.of(kernel.entries, Role::cases);
    if (own.empty() && has_value(kernel, "ref"))
        own = {{.text = "--custom", .origin = kernel.origin}};
    if (driver_in(own) == nullptr &&
        std::ranges::none_of(own, [](const Token& word) { return option_name(word) == "batch"; })) {
        const Entry* const cases = find_entry(kernel.entries, "cases");
        throw InputError(fmt::format(
            "{}: the kernel {} names no driver; give it one of {}, as in cases = \"--eltwise "
            "alg=silu\"",
            cases != nullptr ? cases->origin : kernel.origin, kernel.name, cli::driver_names()));
    }
    return own + wording_.of(kernel.entries, Role::axis) + typed_->of_cases;
}

Suite SuiteMaker::with_descriptors(const Kernel& kernel, const Words& settings,
                                   const Words& driver) const {
    const Words command = settings + driver;
    if (std::ranges::any_of(driver, gives_cases)) return read(command);

    Words shapes = wording_.of(kernel.entries, Role::shapes);
    const Mode mode = run_options_.mode;
    if (mode == Mode::accuracy) {
        // Mode A chooses its own inputs. Where it cannot, a case must be there to say so.
        const Family::About& about = driver_in(driver)->about();
        if (!about.sweep_descriptor.empty()) return read(command);
        if (shapes.empty())
            shapes = {{.text = about.example.substr(about.example.rfind(' ') + 1),
                       .origin = kernel.origin}};
        return read(command + shapes);
    }
    const bool has_sweep = has_value(kernel, "call");
    if (shapes.empty() && !has_sweep) {
        throw InputError(fmt::format("{}: the kernel {} has no call to sweep, so it needs shapes",
                                     kernel.origin, kernel.name));
    }
    if (shapes.empty()) return read(command);
    const Suite of_shapes = read(command + shapes);
    const bool measures = mode == Mode::time || mode == Mode::check_and_time || mode == Mode::model;
    return measures || !has_sweep ? of_shapes : joined(read(command), of_shapes);
}

Suite SuiteMaker::with_cases(const Kernel& kernel) const {
    try {
        Suite suite = with_descriptors(kernel, settings_of(kernel), driver_words(kernel));
        if (suite.case_count == 0 && !typed_->names.contains("match"))
            throw InputError("it has no cases");
        return suite;
    } catch (const InputError& error) {
        // A mistake in a typed word or in a batch file may concern only this kernel.
        if (std::string_view(error.what()).starts_with(typed_->project.native())) throw;
        throw InputError(
            fmt::format("{}: the kernel {}: {}", kernel.origin, kernel.name, error.what()));
    }
}

Suite SuiteMaker::suite_of(const Kernel& kernel) const {
    for (const Entry& entry : kernel.entries) {
        const bool is_for_build = entry.name == "source" || entry.name == "compile-commands";
        if (!is_for_build || run_options_.programs.empty()) require_files(entry, folder_);
    }
    const auto has = [&](std::string_view key) { return has_value(kernel, key); };
    if (has("source") != has("call") || (!has("call") && !has("backend"))) {
        throw InputError(fmt::format("{}: the kernel {} needs {}", kernel.origin, kernel.name,
                                     has("call") ? "a source, as in source = \"silu.c\""
                                                 : "a call, as in call = \"silu(n, src, dst)\""));
    }
    Suite suite = with_cases(kernel);
    suite.name = kernel.name;
    suite.options.source.directory = folder_;
    suite.origin_words = {"--project=" + typed_->project.native(), "--kernel=" + kernel.name};
    std::ranges::copy(wording_.undoing(kernel.entries), std::back_inserter(suite.origin_words));
    // A repro line names every mode but the default.
    if (run_options_.mode == Mode::check && has_value(kernel, "mode"))
        suite.origin_words.emplace_back("--mode=C");
    for (const Token& word : typed_->of_kernels) {
        const std::string name = option_name(word).value_or("");
        if (name == "cflags" || name == "compile-commands") suite.origin_words.push_back(word.text);
    }
    std::vector<KnownFailure>& known = suite.options.expected_failures;
    std::ranges::copy(run_options_.expected_failures, std::back_inserter(known));
    std::erase_if(
        known, [&](const KnownFailure& each) { return !is_named_by(each.kernels, kernel.name); });
    return suite;
}

SourceOptions SuiteMaker::source_of(const Kernel& kernel) const {
    Words words = kernel_words(kernel);
    std::erase_if(words, [](const Token& word) {
        return names_known_failures(word) || option_name(word) == "points";
    });
    const bool is_custom = has_value(kernel, "ref");
    if (is_custom) words = words + Words{{.text = "--custom"}, {.text = "--match=^$"}};
    SourceOptions source =
        (is_custom ? read(words + Words{{.text = "1"}}).options : options_from(words)).source;
    source.directory = folder_;
    return source;
}

}  // namespace benchrvv::project
