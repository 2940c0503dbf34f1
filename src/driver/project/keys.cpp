#include "driver/project/keys.hpp"

#include <algorithm>
#include <array>

#include "driver/cli/declarations.hpp"
#include "driver/families/list.hpp"

namespace benchrvv::project {
namespace {

using cli::Scope;

/// Results state the other options once, for all their records.
constexpr std::array<std::string_view, 9> options_of_one_kernel{
    "ref", "setup",  "after",          "sizes",      "compile-commands",
    "isa", "points", "max-ms-per-prb", "expect-fail"};

/// In the file, these would also act on a repro line: it would overwrite the results, or not run.
constexpr std::array<std::string_view, 7> options_of_one_command{
    "programs", "save-programs", "output", "dump", "shard", "start", "gdb"};

Key key_for(const cli::Declaration& option) {
    const bool is_of_kernel = option.scope == Scope::kernel || option.scope == Scope::targets ||
                              std::ranges::count(options_of_one_kernel, option.name) > 0;
    const bool is_flag = option.placeholder.empty();
    const bool repeats = option.scope == Scope::kernel || option.scope == Scope::repeatable;
    return {.role = is_of_kernel ? Role::kernel : Role::run,
            .list = repeats                          ? List::many_words
                    : option.scope == Scope::targets ? List::one_word
                                                     : List::none,
            .takes_numbers = !repeats && !is_flag,
            .takes_booleans = is_flag,
            .is_only_typed = std::ranges::count(options_of_one_command, option.name) > 0,
            .example = is_flag ? "true" : '"' + option.placeholder + '"'};
}

}  // namespace

Keys all_keys() {
    Keys keys{
        {"cases", {.role = Role::cases, .example = "\"--eltwise alg=silu\""}},
        {"shapes",
         {.role = Role::shapes,
          .list = List::many_words,
          .takes_numbers = true,
          .example = R"(["64", "8x4096"])"}},
        {"accept", {.role = Role::contract, .example = "\"ulp:64\""}},
        {"range", {.role = Role::contract, .example = "\"-20:20\""}},
    };
    cli::RunOptions unused;
    for (const cli::Declaration& option : cli::declare_program_options(unused)) {
        const bool is_key = option.scope != Scope::stream && option.scope != Scope::inert &&
                            option.name != "project";
        if (is_key) keys.try_emplace(option.name, key_for(option));
    }
    for (const cli::Family* family : cli::families()) {
        for (const cli::Axis& axis : family->axes()) {
            keys.try_emplace(axis.name, Key{Role::axis, List::one_word, true, true, false,
                                            '"' + axis.placeholder + '"'});
        }
    }
    return keys;
}

}  // namespace benchrvv::project
