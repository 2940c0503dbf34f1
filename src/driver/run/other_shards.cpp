#include "driver/run/other_shards.hpp"

#include <algorithm>

#include "driver/run/bench.hpp"

namespace benchrvv {

std::set<std::string> used_in_any_shard(const std::set<std::string>& backends, Setup setup) {
    setup.options.mode = Mode::initialize;
    setup.options.shrink = false;
    std::erase_if(setup.targets, [&](const Target& target) {
        return target.is_former || !backends.contains(target.backend);
    });
    for (Target& target : setup.targets) target.launch.debug = false;

    MemoryBudget budget;
    Bench bench(setup, budget);
    std::set<std::string> used;
    const auto is_complete = [&] {
        return std::ranges::all_of(
            setup.targets, [&](const Target& target) { return used.contains(target.backend); });
    };
    for (const CaseCursor all = setup.suite->cases(); !is_complete();) {
        const std::optional<Case> test_case = all();
        if (!test_case) break;
        for (const Result& result : bench.run(*test_case)) {
            if (result.status != RecordStatus::skipped) used.insert(result.backend);
        }
    }
    return used;
}

}  // namespace benchrvv
