#include "driver/run/other_shards.hpp"

#include "driver/run/bench.hpp"

namespace benchrvv {

std::set<std::string> used_in_any_shard(const std::set<std::string>& backends, Setup setup,
                                        const Suite& request) {
    setup.options.mode = Mode::initialize;
    setup.options.shrink = false;
    std::erase_if(setup.targets,
                  [&](const Target& target) { return !backends.contains(target.backend); });
    for (Target& target : setup.targets) target.launch.debug = false;

    MemoryBudget budget;
    Bench bench(setup, budget);
    std::set<std::string> used;
    for (const CaseCursor all = request.cases(); used != backends;) {
        const std::optional<Case> test_case = all();
        if (!test_case) break;
        for (const Result& result : bench.run(*test_case)) {
            if (result.status != RecordStatus::skipped) used.insert(result.backend);
        }
    }
    return used;
}

}  // namespace benchrvv
