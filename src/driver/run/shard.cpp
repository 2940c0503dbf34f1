#include "driver/run/shard.hpp"

#include <queue>
#include <utility>

#include <fmt/format.h>

#include "driver/families/rules.hpp"

namespace benchrvv {
namespace {

// Starting a case takes about as long as checking this many elements.
constexpr double case_overhead = 4000;

double cost_of(const Case& test_case) {
    if (!test_case.skip_reason.empty()) return 1;
    const Problem& problem = test_case.problem;
    return case_overhead +
           static_cast<double>(work_of(problem)) * static_cast<double>(problem.arguments().size());
}

}  // namespace

CaseCursor shard_of(CaseCursor cursor, Shard shard) {
    if (shard.count == 1) return cursor;
    using Load = std::pair<double, int>;
    std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
    for (int index = 1; index <= shard.count; ++index) loads.emplace(0, index);
    return [cursor = std::move(cursor), shard, loads]() mutable -> std::optional<Case> {
        while (auto test_case = cursor()) {
            const auto [load, lightest] = loads.top();
            loads.pop();
            loads.emplace(load + cost_of(*test_case), lightest);
            if (lightest == shard.index) return test_case;
        }
        return {};
    };
}

ShardSurvey survey_shard(const Plan& plan) {
    std::size_t hash = 0;
    const auto mix = [&](const std::string& word) {
        hash = hash * 31 + std::hash<std::string>()(word);
    };
    // A kernel of a project has options of its own, which the run does not record.
    for (const Suite& suite : plan.suites) {
        if (suite.name.empty()) continue;
        mix(suite.name);
        for (const auto& [name, value] : suite.options.shared_by_shards) mix(name + value);
    }
    const CaseCursor all = plan.cases();
    const CaseCursor hashing = [&] {
        auto test_case = all();
        if (!test_case) return test_case;
        // Unlike its identity, the words have the case's contract and its filter too.
        for (const std::string& word : test_case->words) mix(word);
        return test_case;
    };
    ShardSurvey survey;
    for (const CaseCursor ours = shard_of(hashing, plan.options.shard); ours();) ++survey.cases;
    survey.selection = fmt::format("{:016x}", hash);
    return survey;
}

}  // namespace benchrvv
