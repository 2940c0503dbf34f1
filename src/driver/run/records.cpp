#include "driver/run/records.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/families/rules.hpp"
#include "driver/process/machine.hpp"
#include "driver/results/compare/paired.hpp"
#include "driver/run/repro.hpp"

namespace benchrvv {
namespace {

using namespace results;

/// The time of `backend` on the same processor, divided by that of `result`.
std::optional<double> ratio_to(std::string_view backend, const Result& result,
                               std::span<const Result> results) {
    for (const Result& other : results) {
        if (&other != &result && other.backend == backend && other.passed() && other.time &&
            result.time && other.target->vlen == result.target->vlen && other.vlen == result.vlen) {
            return rounded(other.time->median_ns / result.time->median_ns);
        }
    }
    return {};
}

void add_rates(Result& result, std::span<const Result> results) {
    if (!result.time || result.time->median_ns <= 0) return;
    Time& time = *result.time;
    if (const std::int64_t elements = result.elements.value_or(0); elements > 0) {
        time.ns_per_element = rounded(time.median_ns / static_cast<double>(elements));
        time.gb_per_s = rounded(static_cast<double>(result.bytes()) / time.median_ns);
    }
    // The samples of a wrong kernel are of no use.
    time.sampled = time.sampled && result.passed();
    if (!time.sampled) return;
    time.speedup_over_scalar =
        ratio_to(result.driver == "custom" ? "reference" : "scalar", result, results);
    time.share_of_copy = ratio_to("copy", result, results);
}

/// Drops the digits that mean nothing, before any format can show them.
void round_numbers(Record& record) {
    record.duration_ms = rounded(record.duration_ms);
    for (auto& [tensor, values] : record.outputs) {
        std::ranges::transform(values, values.begin(), shortest);
    }
    if (!record.check) return;
    record.check->max_ulp = rounded(record.check->max_ulp);
    const auto round = [](WrongValue& value) {
        for (double* number : {&value.low, &value.high, &value.got}) *number = shortest(*number);
        for (auto& [tensor, input] : value.inputs) input = shortest(input);
        value.ulp = rounded(value.ulp);
    };
    std::ranges::for_each(record.check->first_mismatches, round);
    for (auto& [kind, group] : record.check->kinds) std::ranges::for_each(group.worst, round);
}

void add_case(Record& record, const Case& test_case) {
    record.index = test_case.index;
    record.driver = test_case.driver;
    record.arguments = shell_line(test_case.words);
    record.name = test_case.name;
    record.parameters = test_case.parameters;
    record.varied = test_case.varied;
    record.perf_template = test_case.perf_template;
    if (!test_case.skip_reason.empty()) return;
    record.elements = work_of(test_case.problem);
    if (!test_case.problem.custom) count_bytes(record, test_case.problem);
}

/// Empty if some value of a record that passed could have been found wrong.
std::string why_unchecked(const Record& record, Mode mode) {
    constexpr const char* unspecified = "every result may be anything";
    if (const auto& sweep = record.accuracy)
        return sweep->unspecified < sweep->points ? "" : unspecified;
    if (const auto& check = record.check) {
        if (check->compared == 0) return "the output has no elements";
        for (const auto& [output, passes] : check->zeros_pass) {
            if (passes) return "zeros would pass for " + output;
        }
        return check->unspecified < check->compared ? "" : unspecified;
    }
    const bool checks = mode == Mode::check || mode == Mode::check_and_time || mode == Mode::model;
    return checks ? "the backend computes nothing"
                  : fmt::format("mode {} does not compare with the reference", mode_name(mode));
}

/// Marks a record that an `--expect-fail` file lists, unless it failed in another way.
void hold_against(Record& record, const Case& test_case, const std::vector<KnownFailure>& known) {
    if (!record.failed() && !(record.passed() && record.unchecked.empty())) return;
    std::vector<std::string> other_kinds;
    for (const auto& [identity, kinds, kernels] : known) {
        if (identity != test_case.identity) continue;
        if (record.passed() || kinds.empty() || std::ranges::count(kinds, record.failure) > 0) {
            record.expected_failure = true;
            return;
        }
        other_kinds.insert(other_kinds.end(), kinds.begin(), kinds.end());
    }
    if (other_kinds.empty()) return;
    record.reason +=
        fmt::format("; it is expected to fail only as {}", fmt::join(other_kinds, " or "));
}

/// The other revision has no records of its own: each becomes a part of its counterpart's.
void fold_in_former(const Setup& setup, std::vector<Result>& results) {
    const auto is_former = [](const Result& result) {
        return result.target != nullptr && result.target->is_former;
    };
    const Standard standard{.threshold = setup.options.threshold,
                            .tests = setup.comparisons,
                            .same_cpu = true,
                            .threads = setup.options.threads};
    for (const Result& former : results) {
        if (!is_former(former)) continue;
        for (Result& latest : results) {
            if (is_former(latest) || latest.backend != former.backend) continue;
            // Each build runs at the one VLEN that it was compiled for, unless some were chosen.
            if (setup.cores.size() == 1 || latest.processor() == former.processor())
                latest.against = judge_against(former, latest, standard);
        }
    }
    std::erase_if(results, is_former);
}

}  // namespace

void count_bytes(Record& record, const Problem& problem) {
    for (const Argument argument : problem.arguments()) {
        if (!problem.declared(argument).is_passed) continue;
        const Tensor& tensor = problem.tensors[argument];
        const std::int64_t bytes = tensor.padded_elements() * size_of(tensor.type);
        if (problem.access[argument] != Access::write) record.bytes_read += bytes;
        if (problem.writes(argument)) record.bytes_written += bytes;
    }
}

std::vector<Result> complete_records(const Setup& setup, const Case& test_case,
                                     std::vector<Result> results) {
    for (Result& result : results) {
        add_case(result, test_case);
        result.kernel = setup.suite->name;
        add_rates(result, results);
        round_numbers(result);
        if (result.check) {
            result.reference_time = single_time(result.check->reference_nanoseconds,
                                                !emulator_of_this_machine().empty());
        }
        if (result.failed()) result.repro = repro_line(setup, *result.target, test_case);
        if (result.passed()) result.unchecked = why_unchecked(result, setup.options.mode);
        hold_against(result, test_case, setup.options.expected_failures);
    }
    fold_in_former(setup, results);
    return results;
}

}  // namespace benchrvv
