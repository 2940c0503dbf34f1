#include "driver/source/shared_units.hpp"

#include <atomic>
#include <map>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/source/call_graph.hpp"
#include "driver/source/work.hpp"

namespace benchrvv::source {
namespace {

/// Calls that are to be tried in one unit.
struct Party {
    /// Indices of recipes.
    std::vector<std::size_t> calls;
    /// An index of their `languages`.
    std::size_t attempt = 0;
};

using Parties = std::vector<Party>;

Parties parties_of(const std::vector<std::vector<std::size_t>>& groups, std::size_t attempt) {
    Parties parties;
    for (const std::vector<std::size_t>& calls : groups) parties.push_back({calls, attempt});
    return parties;
}

/// In C a declaration that disagrees with the real one is an error; in C++ it is an overload.
bool may_declare(const Recipe& recipe, Language language) {
    return language == Language::c && !recipe.units.separate.empty();
}

class UnitCompiler {
public:
    UnitCompiler(std::span<const Recipe> recipes, const Workshop& workshop)
        : recipes_(recipes),
          workshop_(workshop),
          compiled_(recipes.size()),
          complaints_(recipes.size()) {
        for (const Recipe& recipe : recipes) {
            is_undeclared_.push_back(may_declare(recipe, recipe.units.languages.front()) &&
                                     !mention_any(recipe.units.included, {recipe.statement.kernel},
                                                  recipe.compiler.directory()));
        }
    }

    std::vector<CompiledCall> compile() {
        std::vector<std::size_t> calls(recipes_.size());
        std::iota(calls.begin(), calls.end(), 0);
        const auto fits = [&](std::size_t one, std::size_t other) { return can_share(one, other); };
        until_done(parties_of(grouped(calls, fits), 0),
                   [&](const Party& party) { return try_together(party); });
        in_parallel(calls, [&](std::size_t call) {
            if (!compiled_[call].unit) compiled_[call].error = error_of(call);
        });
        return std::move(compiled_);
    }

private:
    [[nodiscard]] bool can_share(std::size_t one, std::size_t other) const {
        const Recipe& first = recipes_[one];
        const Recipe& second = recipes_[other];
        // The declaration that one call makes up would also bind the other.
        const bool may_disagree = first.statement.kernel == second.statement.kernel &&
                                  (is_undeclared_[one] || is_undeclared_[other]);
        return first.statement.is_closed && second.statement.is_closed && !may_disagree &&
               first.units.included == second.units.included &&
               first.units.languages == second.units.languages && first.compiler == second.compiler;
    }

    Object compile_as(Language language, const Recipe& recipe, const Glue& glue) {
        return compile_glue(recipe, language, glue,
                            workshop_.file(fmt::format("call{}.o", objects_++)));
    }

    /// Gives the parties that have to be tried next.
    Parties try_together(const Party& party) {
        const Recipe& first = recipes_[party.calls.front()];
        const Language language = first.units.languages[party.attempt];
        Glue glue;
        for (const std::size_t call : party.calls) {
            const Recipe& recipe = recipes_[call];
            glue.add(recipe.statement, recipe.signatures, may_declare(recipe, language));
        }

        Object object = compile_as(language, first, glue);
        while (!object.step.succeeded && glue.learn_from(object.step.text)) {
            if (party.calls.size() == 1 && glue.has_given_up(0)) return reject(party, "");
            object = compile_as(language, first, glue);
        }
        if (object.step.succeeded) return accept(party, glue, std::move(object));
        if (party.calls.size() == 1) return reject(party, object.step.text);
        // The errors point at no call. Either the sources have them, or halving finds the call.
        const Finished bare = compile_as(language, first, {}).step;
        return bare.succeeded ? parties_of(halves_of(party.calls), party.attempt)
                              : reject(party, bare.text);
    }

    Parties reject(const Party& party, const std::string& complaint) {
        for (const std::size_t call : party.calls) complaints_[call].push_back(complaint);
        const bool has_another_language =
            !party.calls.empty() &&
            party.attempt + 1 < recipes_[party.calls.front()].units.languages.size();
        return has_another_language ? Parties{{party.calls, party.attempt + 1}} : Parties{};
    }

    Parties accept(const Party& party, const Glue& glue, Object object) {
        const CallGraph graph(object.path, inlining_record_of(object.path));
        Party given_up{.attempt = party.attempt};
        std::vector<std::size_t> calls;
        std::map<std::size_t, Reach> reaches;
        for (std::size_t index = 0; index < party.calls.size(); ++index) {
            (glue.has_given_up(index) ? given_up.calls : calls).push_back(party.calls[index]);
            reaches[party.calls[index]] = graph.reach_of(kernel_symbol(index));
        }
        const auto groups = grouped(calls, [&](std::size_t one, std::size_t other) {
            return graph.is_known() && !reaches[one].sways(reaches[other]) &&
                   !reaches[other].sways(reaches[one]);
        });
        Parties rest = reject(given_up, "");
        if (groups.size() > 1) {
            std::ranges::copy(parties_of(groups, party.attempt), std::back_inserter(rest));
            return rest;
        }

        const Reach exports = graph.reach_of_exports();
        const bool has_plain_exports =
            graph.is_known() && std::ranges::none_of(calls, [&](std::size_t call) {
                return reaches[call].sways(exports);
            });
        const auto unit = std::make_shared<const SharedUnit>(
            SharedUnit{std::move(object), party.calls.size(), has_plain_exports, graph.imports()});
        for (std::size_t index = 0; index < party.calls.size(); ++index) {
            if (!glue.has_given_up(index)) compiled_[party.calls[index]] = {unit, index};
        }
        return rest;
    }

    /// One mistake in the statement is an error in every function, and once is enough to read it.
    std::string errors_of_first_signature(const Recipe& recipe, Language language) {
        Glue glue;
        if (recipe.statement.custom) {
            glue.add(recipe.statement, {}, false);
            const std::string diagnostics = compile_as(language, recipe, glue).step.text;
            // An error in the user's files may be the cause of any that follows.
            const bool starts_in_words =
                diagnostics.rfind('\n', diagnostics.find("error: ")) + 1 ==
                diagnostics.rfind(statement_file, diagnostics.find("error: "));
            return starts_in_words && glue.learn_from(diagnostics) ? glue.error_of(0) : diagnostics;
        }
        const auto& first = *recipe.signatures.begin();
        glue.add(recipe.statement, {first}, false);
        return fmt::format(
            "{}\nA call may use: {}\nThis one was given: {}. The case's "
            "options, such as dt, choose the tensors and their types",
            trimmed(compile_as(language, recipe, glue).step.text), fmt::join(recipe.offered, ", "),
            first.first.empty() ? "nothing" : first.first);
    }

    std::string error_of(std::size_t call) {
        const Recipe& recipe = recipes_[call];
        Words& complaints = complaints_[call];
        for (std::size_t attempt = 0; attempt < complaints.size(); ++attempt) {
            if (!complaints[attempt].empty() ||
                (recipe.signatures.empty() && !recipe.statement.custom))
                continue;
            complaints[attempt] =
                errors_of_first_signature(recipe, recipe.units.languages[attempt]);
        }
        // The language with less to complain of is the one that a header was written in.
        const std::string shortest = std::ranges::min(complaints, {}, &std::string::size);
        return fmt::format("the source or the call does not compile:\n{}", trimmed(shortest));
    }

    std::span<const Recipe> recipes_;
    const Workshop& workshop_;
    std::atomic<int> objects_ = 0;
    /// Whether the call's function may be one that only the glue declares.
    std::vector<bool> is_undeclared_;
    /// A call is in one party at a time, so the threads never write the same element of these.
    std::vector<CompiledCall> compiled_;
    /// A call's errors in each language that failed. They are empty if all its signatures did.
    std::vector<Words> complaints_;
};

}  // namespace

std::vector<CompiledCall> compile_calls(std::span<const Recipe> recipes, const Workshop& workshop) {
    return UnitCompiler(recipes, workshop).compile();
}

}  // namespace benchrvv::source
