// Splitting a batch into parts of similar cost. Every shard works the same split out by itself.
#pragma once

#include <cstdint>
#include <string>

#include "driver/plan.hpp"

namespace benchrvv {

/// The cases of `cursor` that fall to `shard`.
CaseCursor shard_of(CaseCursor cursor, Shard shard);

struct ShardSurvey {
    std::int64_t cases = 0;
    /// A hash of the whole batch, by which `merge` tells that shards belong together.
    std::string selection;
};

ShardSurvey survey_shard(const Plan& plan);

}  // namespace benchrvv
