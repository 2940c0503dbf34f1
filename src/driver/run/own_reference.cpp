#include "driver/run/own_reference.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include <fmt/format.h>

#include "driver/error.hpp"
#include "driver/families/rules.hpp"
#include "driver/model/classes.hpp"
#include "driver/process/assembly.hpp"
#include "driver/process/elf_reader.hpp"
#include "driver/process/source_lines.hpp"
#include "driver/run/bench.hpp"
#include "driver/source/work.hpp"

namespace benchrvv {
namespace {

using Addresses = std::vector<std::uint64_t>;

/// Large enough for a kernel's main loop, and quick to run.
constexpr std::int64_t telling_work = 1 << 12;

/// By address, the names of the vector instructions without the kinds of their operands. Those that
/// only set or move registers are left out, since two copies of one function differ in them.
std::map<std::uint64_t, std::string> vector_work_in(const ElfReader& program,
                                                    const Addresses& code) {
    std::map<std::uint64_t, std::string> work;
    for (const std::uint64_t address : code) {
        const std::string name = assembly_of(program.opcode_at(address)).name();
        if (name.starts_with('v') && !matches(name, "vset* vmv* vfmv*"))
            work[address] = name.substr(0, name.find('.'));
    }
    return work;
}

/// A quick test that most pairs fail: they share vector code, or their instructions are much alike.
bool may_be_shared(const Target& target) {
    const ElfReader program(target.launch.program);
    const auto of_reference = vector_work_in(program, target.reference_code);
    std::set<std::string> names;
    for (const auto& [address, name] : of_reference) names.insert(name);
    std::set<std::string> all;
    std::set<std::string> common;
    for (const auto& [address, name] : vector_work_in(program, target.kernel_code)) {
        if (of_reference.contains(address)) return true;
        all.insert(name);
        if (names.contains(name)) common.insert(name);
    }
    return !all.empty() && 4 * common.size() >= 3 * all.size();
}

/// Where vector code stands in the source, which is the same for each inlined copy of it. Code
/// without debug information has its address for a place, and an empty line.
using Places = std::map<std::string, SourceLine>;

Places places_of(const std::string& path, const Addresses& code) {
    const std::map<std::uint64_t, std::string> work = vector_work_in(ElfReader(path), code);
    Addresses addresses;
    for (const auto& [address, name] : work) addresses.push_back(address);
    const auto lines =
        source_lines_of(path, addresses).value_or(std::vector<SourceLines>(addresses.size()));
    const bool has_lines = !std::ranges::all_of(lines, &SourceLines::empty);
    Places places;
    for (std::size_t index = 0; index < addresses.size(); ++index) {
        if (lines[index].empty()) {
            // The compiler may use a vector store for the statement's own `*s = ...`.
            if (has_lines && matches(work.at(addresses[index]), "vle[0-9]* vse[0-9]*")) continue;
            places[std::to_string(addresses[index])] = {};
        } else if (const SourceLine& line = lines[index].front(); line.number != 0) {
            // One macro may define a kernel and its reference on one line.
            places[line.text() + " " + line.function] = line;
        }
    }
    return places;
}

bool covers(const Places& outer, const Places& inner) {
    return !inner.empty() && std::ranges::all_of(inner, [&](const auto& place) {
        return outer.contains(place.first);
    });
}

bool is_written_by_hand(const SourceLine& line) {
    if (line.file.ends_with(".S") || line.file.ends_with(".s")) return true;
    std::ifstream file(line.file);
    std::string text;
    for (int number = 0; number < line.number; ++number) std::getline(file, text);
    return text.find("__riscv_v") != std::string::npos || text.find("asm") != std::string::npos;
}

/// The places of the vector code that the kernel runs in this case, and those of the reference.
std::pair<Places, Places> places_run(Setup setup, Target target, const Case& test_case) {
    setup.options.mode = Mode::run;
    setup.options.shrink = target.launch.debug = false;
    setup.targets = {target, target};
    setup.targets[0].coverage = std::make_shared<Coverage>(target.kernel_code);
    setup.targets[1].coverage = std::make_shared<Coverage>(target.reference_code);
    setup.targets[1].launch.runs_reference = true;
    MemoryBudget budget;
    Bench(setup, budget).run(test_case);
    const auto places = [&](const Coverage& coverage) {
        Addresses executed = coverage.instructions();
        std::erase_if(executed, [&](std::uint64_t address) { return !coverage.has_run(address); });
        return places_of(target.launch.program, executed);
    };
    return {places(*setup.targets[0].coverage), places(*setup.targets[1].coverage)};
}

std::optional<Case> telling_case(const Suite& suite) {
    std::optional<Case> best;
    const auto distance = [](const Case& each) {
        return std::abs(work_of(each.problem) - telling_work);
    };
    for (const CaseCursor all = suite.cases(); const auto next = all();) {
        if (!best || distance(*next) < distance(*best)) best = next;
    }
    return best;
}

/// Empty if the kernel has vector code of its own. A helper that both call is fine, and so is a
/// kernel that leaves some sizes to a reference which the compiler has vectorized.
std::string objection_to(const Setup& setup, const Target& target) {
    if (!may_be_shared(target)) return "";
    const std::optional<Case> test_case = telling_case(*setup.suite);
    if (!test_case) return "";
    const auto [of_kernel, of_reference] = places_run(setup, target, *test_case);
    if (!covers(of_reference, of_kernel)) return "";
    const std::string& program = target.launch.program;
    if (std::ranges::none_of(of_kernel,
                             [](const auto& place) { return is_written_by_hand(place.second); }) &&
        !covers(places_of(program, target.reference_code), places_of(program, target.kernel_code)))
        return "";
    const SourceLine& line = of_kernel.begin()->second;
    return fmt::format(
        "the reference runs all the vector code that the kernel runs{}, so it proves nothing; give "
        "--ref a plain version",
        line.file.empty() ? "" : ", as at " + line.text());
}

}  // namespace

void refuse_own_references(Setups& setups) {
    struct Suspect {
        Setup* setup;
        Target target;
        std::string objection;
    };
    std::vector<Suspect> suspects;
    for (Setup& setup : setups.of_suites) {
        std::set<std::string> seen;
        for (const Target& target : setup.targets) {
            if (!target.emulated() || target.reference_code.empty() || target.kernel_code.empty() ||
                target.launch.runs_reference)
                continue;
            if (seen.insert(target.backend).second) suspects.push_back({&setup, target});
        }
    }
    source::in_parallel(suspects, [](Suspect& suspect) {
        suspect.objection = objection_to(*suspect.setup, suspect.target);
    });
    for (const auto& [setup, suspect, objection] : suspects) {
        if (objection.empty()) continue;
        if (setup->suite->name.empty()) throw InputError(suspect.backend + ": " + objection);
        for (Target& target : setup->targets) {
            if (target.backend == suspect.backend && !target.is_former) target.error = objection;
        }
    }
}

}  // namespace benchrvv
