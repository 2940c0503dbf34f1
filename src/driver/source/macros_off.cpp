#include "driver/source/macros_off.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/source/directives.hpp"

namespace benchrvv::source {
namespace {

/// The value of each macro that is defined.
using Macros = std::map<std::string, std::string>;

/// What is added to the user's flags.
struct Change {
    Words extensions;
    Words flags;

    /// `word` is a flag, or an extension for `-march`.
    [[nodiscard]] Change with(const std::string& word) const {
        Change change = *this;
        (word.starts_with('-') ? change.flags : change.extensions).push_back(word);
        return change;
    }
};

/// What might define the macro. Most are named after their extension, and the others come with V.
Words guesses_for(const std::string& macro) {
    const std::string name = macro.substr(target_macro_prefix.size());
    if (name == "v_fixed_vlen") return {"-mrvv-vector-bits=zvl"};
    if (name.starts_with("misaligned_")) return {"-mno-strict-align", "-mstrict-align"};
    if (name.starts_with("cmodel_")) return {"-mcmodel=" + name.substr(name.find('_') + 1)};
    if (name == "vector" || name.starts_with("v_")) return {"v"};
    return name.find('_') == std::string::npos ? Words{name} : Words{};
}

/// Asks the compiler which macros it defines after a change, and which conditions then hold.
class Probe {
public:
    Probe(const TargetTests& tests, const Compiler& compiler, Words command)
        : compiler_(compiler), command_(std::move(command)), text_(tests.definitions) {
        command_.emplace_back("-w");
        for (std::size_t index = 0; index < tests.conditions.size(); ++index) {
            text_ += fmt::format("#if {}\n#define {}\n#endif\n", tests.conditions[index].expression,
                                 mark_of(index));
        }
    }

    /// Empty if the compiler refuses the change.
    const Macros& macros(const Change& change) { return macros_with(flags_of(change)); }

    bool holds(std::size_t condition, const Change& change) {
        return macros(change).contains(mark_of(condition));
    }

    Words flags_of(const Change& change) {
        Words flags = change.flags;
        if (change.extensions.empty()) return flags;
        std::string march = architecture();
        for (const std::string& extension : change.extensions) {
            // Single letters come before the longer names.
            if (extension.size() == 1 && march.starts_with("-march=rv64")) {
                march.insert(std::min(march.find('_'), march.size()), extension);
            } else {
                march += "_" + extension;
            }
        }
        flags.insert(flags.begin(), march);
        return flags;
    }

private:
    static std::string mark_of(std::size_t condition) {
        return fmt::format("BENCHRVV_HOLDS_{}", condition);
    }

    const Macros& macros_with(const Words& flags) {
        const auto [entry, is_new] = answers_.try_emplace(flags);
        Macros& macros = entry->second;
        if (!is_new) return macros;
        const Words command = joined(command_, flags);
        // GCC 12 defines a macro for any name in `-march`, and only its assembler objects.
        if (!flags.empty() &&
            !compiler_.run(joined(command, {"-c", "-", "-o", "/dev/null"}), "int unit;")
                 .succeeded) {
            return macros;
        }
        std::istringstream lines(compiler_.output(joined(command, {"-E", "-dM", "-"}), text_));
        for (std::string directive, name, value;
             lines >> directive >> name && std::getline(lines, value);) {
            macros[name] = value.erase(0, 1);
        }
        return macros;
    }

    /// A `-march` that names what the compiler has now.
    const std::string& architecture() {
        if (architecture_) return *architecture_;
        std::string march;
        for (const std::string& word : command_) {
            if (word.starts_with("-march=")) march = word;
        }
        if (!march.empty() && macros_with({march}) == macros_with({})) {
            return architecture_.emplace(march);
        }
        // The extensions come from `-mcpu` or a response file. The assembly lists them all.
        const std::string assembly = compiler_.output(joined(command_, {"-S", "-", "-o", "-"}));
        const std::size_t start = assembly.find("\"rv64") + 1;
        return architecture_.emplace("-march=" +
                                     assembly.substr(start, assembly.find('"', start) - start));
    }

    const Compiler& compiler_;
    Words command_;
    std::string text_;
    std::optional<std::string> architecture_;
    std::map<Words, Macros> answers_;
};

/// One change for all the macros of a condition, so that `defined(A) && defined(B)` takes one step.
Change turn_on(const Condition& condition, Probe& probe) {
    Change change;
    for (const std::string& macro : condition.macros) {
        for (const std::string& guess : guesses_for(macro)) {
            if (probe.macros(change).contains(macro)) break;
            if (probe.macros(change.with(guess)).contains(macro)) change = change.with(guess);
        }
    }
    return change;
}

bool may_want_longer_vectors(const Condition& condition, bool holds) {
    const auto is_length = [](const std::string& macro) { return macro.ends_with("_vlen"); };
    const bool wants_present_length =
        condition.expression.find(holds ? "==" : "!=") != std::string::npos;
    return std::ranges::any_of(condition.macros, is_length) && !wants_present_length;
}

/// For a condition such as `__riscv_v_min_vlen >= 256`: adds the least VLEN that turns it around,
/// unless `change` does that already.
Change lengthen_vectors(std::size_t condition, const Change& change, Probe& probe) {
    const auto turns_around = [&](const Change& candidate) {
        return !probe.macros(candidate).empty() &&
               probe.holds(condition, candidate) != probe.holds(condition, {});
    };
    if (turns_around(change)) return change;
    for (const char* length : {"zvl256b", "zvl512b", "zvl1024b"}) {
        if (turns_around(change.with(length))) return change.with(length);
    }
    return change;
}

}  // namespace

std::vector<results::MacroOff> find_macros_off(const std::set<std::string>& paths,
                                               const Compiler& compiler, const Words& command) {
    const TargetTests tests = find_target_tests(paths);
    Probe probe(tests, compiler, command);
    std::vector<results::MacroOff> found;
    std::set<std::pair<std::string, Words>> told;
    for (std::size_t index = 0; index < tests.conditions.size(); ++index) {
        const Condition& condition = tests.conditions[index];
        Change change = turn_on(condition, probe);
        if (may_want_longer_vectors(condition, probe.holds(index, {}))) {
            change = lengthen_vectors(index, change, probe);
        }

        const Words flags = probe.flags_of(change);
        Macros before = probe.macros({});
        Macros after = probe.macros(change);
        for (const std::string& macro : condition.macros) {
            if (before[macro] == after[macro] || !told.emplace(macro, flags).second) continue;
            found.push_back(
                {macro, condition.place, before[macro], fmt::to_string(fmt::join(flags, " "))});
        }
    }
    return found;
}

}  // namespace benchrvv::source
