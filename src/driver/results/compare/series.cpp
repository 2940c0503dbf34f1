#include "driver/results/compare/series.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/results/untested.hpp"

namespace benchrvv::results {
namespace {

std::string commit_of(const Results& results) {
    return field(results.run.machine, "commit");
}

bool is_another_shard(const Results& whole, const Results& part) {
    const Run& ours = whole.run;
    const Run& theirs = part.run;
    return ours.shard.count > 1 && ours.shard.count == theirs.shard.count &&
           !whole.shards.contains(theirs.shard.index) && commit_of(whole) == commit_of(part) &&
           !why_not_shards(ours, theirs);
}

void join(Results& whole, Results part) {
    whole.path += ", " + part.path;
    whole.shards.merge(part.shards);
    whole.summary.interrupted |= part.summary.interrupted;
    whole.summary.never_ran.merge(part.summary.never_ran);
    for (const Record& record : part.records) whole.summary.count(record);
    std::ranges::move(part.records, std::back_inserter(whole.records));
    std::ranges::sort(whole.records, {}, &Record::index);
}

std::set<std::string> kernels_of(const Results& results) {
    std::set<std::string> kernels;
    for (const Record& record : results.records) kernels.insert(record.kernel);
    kernels.erase("");
    return kernels;
}

void name_kernels_only_in(const Results& one, const Results& other, std::string_view words,
                          std::vector<std::string>& sentences) {
    std::vector<std::string> names;
    std::ranges::set_difference(kernels_of(one), kernels_of(other), std::back_inserter(names));
    if (!names.empty()) sentences.push_back(fmt::format("{}: {}", words, fmt::join(names, ", ")));
}

}  // namespace

Series join_shards(Series files) {
    Series runs;
    for (Results& file : files) {
        const auto whole = std::ranges::find_if(
            runs, [&](const Results& earlier) { return is_another_shard(earlier, file); });
        if (whole == runs.end()) {
            runs.push_back(std::move(file));
        } else {
            join(*whole, std::move(file));
        }
    }
    return runs;
}

std::string name_of_run(const Series& runs, std::size_t run) {
    const std::string commit = commit_of(runs[run]);
    return !commit.empty() && std::ranges::count(runs, commit, commit_of) == 1 ? commit
                                                                               : runs[run].path;
}

bool has_lone_backends(const Series& runs) {
    return std::ranges::all_of(runs,
                               [](const Results& run) { return backends_of(run).size() == 1; });
}

std::vector<std::string> gaps_of(const Results& results) {
    std::vector<std::string> gaps;
    if (results.summary.interrupted)
        gaps.push_back(results.path + " is of a run that stopped early");
    if (results.share() < 1) {
        gaps.push_back(fmt::format("{} {} {}/{}", results.path,
                                   results.shards.size() == 1 ? "is only shard" : "are only shards",
                                   fmt::join(results.shards, ","), results.run.shard.count));
    }
    for (const auto& [backend, reasons] : results.summary.never_ran) {
        gaps.push_back(
            fmt::format("in {}, {}", results.path, describe_never_ran(backend, reasons)));
    }
    return gaps;
}

std::vector<std::string> notes_on(const Series& runs) {
    std::vector<std::string> notes;
    const bool lone_backends = has_lone_backends(runs);
    for (std::size_t run = 1; run < runs.size(); ++run) {
        const Results& before = runs[run - 1];
        std::vector<std::string> sentences = differences(before.run, runs[run].run);
        name_kernels_only_in(runs[run], before, "new kernels", sentences);
        name_kernels_only_in(before, runs[run], "removed kernels", sentences);
        if (lone_backends && kernels_of(before) == kernels_of(runs[run]) &&
            backends_of(before) != backends_of(runs[run])) {
            sentences.push_back(fmt::format("backend differs: '{}' and '{}'",
                                            backends_of(before).front(),
                                            backends_of(runs[run]).front()));
        }
        for (const std::string& sentence : sentences) {
            if (runs.size() == 2) {
                notes.push_back(sentence);
            } else if (!sentence.starts_with("commit ")) {  // A history is about those.
                notes.push_back(fmt::format("at {}, {}", name_of_run(runs, run), sentence));
            }
        }
    }
    for (const Results& run : runs) std::ranges::move(gaps_of(run), std::back_inserter(notes));
    std::ranges::transform(runs.back().run.macros_off, std::back_inserter(notes), describe_macro);
    std::ranges::move(describe_unreached(runs.back().run, runs.back().summary),
                      std::back_inserter(notes));
    return notes;
}

}  // namespace benchrvv::results
