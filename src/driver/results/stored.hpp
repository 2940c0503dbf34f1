// Reads result files back.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "driver/json.hpp"
#include "driver/results/record.hpp"
#include "driver/results/record/run.hpp"
#include "driver/results/record/summary.hpp"

namespace benchrvv::results {

struct Results {
    std::string path;
    Run run;
    std::vector<Record> records;
    Summary summary;
    /// The numbers of the shards that it holds, of `run.shard.count`.
    std::set<int> shards;

    [[nodiscard]] double share() const {
        return static_cast<double>(shards.size()) / run.shard.count;
    }
};

/// `-` is stdin. A document that is cut short reads as an interrupted run. Throws InputError, with
/// the cause, for anything else that is not a result document.
Results read_results(const std::string& path);

/// The same without keeping the records: each goes to `visit`, and the rest is returned.
Json read_document(const std::string& path,
                   const std::function<void(const Json&, Record&&)>& visit);

/// The subjects, in the order of their first records. A case that reached no backend names none.
std::vector<std::string> backends_of(const Results& results);

/// Nothing if the two can be shards of one run.
std::optional<std::string> why_not_shards(const Run& first, const Run& second);

/// A sentence for each way in which the settings or the machines of two runs differ.
std::vector<std::string> differences(const Run& first, const Run& second);

}  // namespace benchrvv::results
