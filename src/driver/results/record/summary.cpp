#include "driver/results/record/summary.hpp"

#include "driver/results/record.hpp"
#include "driver/results/record/members.hpp"

namespace benchrvv::results {

namespace {

// A backend may put the shape into each reason, and a summary must not grow with the batch.
constexpr std::size_t most_reasons = 100;

void count_reason(Reasons& reasons, const std::string& reason) {
    ++reasons[reasons.size() < most_reasons || reasons.contains(reason) ? reason : "other reasons"];
}

}  // namespace

void Summary::count(const Record& record) {
    ++cases;
    if (record.failed()) {
        ++(record.expected_failure ? expected_failures : failed);
    } else if (record.passed()) {
        ++passed;
        if (record.is_slower()) ++slower;
        if (record.expected_failure) ++unexpected_passes;
        if (record.unchecked.empty()) return;
        ++unchecked;
        count_reason(unchecked_reasons, record.unchecked);
    } else if (record.status == RecordStatus::skipped) {
        ++skipped;
        count_reason(skip_reasons, record.reason);
    } else {
        ++listed;
    }
}

constexpr auto onset_members = [](auto members, auto& onset) {
    members.always("backend", onset.backend);
    members.always("size", onset.size);
    members.always("from", onset.from);
    members.always("sizes", onset.sizes);
};

void to_json(Json& json, const Onset& onset) {
    onset_members(Writing(json), onset);
}

void from_json(const Json& json, Onset& onset) {
    onset_members(Reading(json), onset);
}

constexpr auto advice_members = [](auto members, auto& advice) {
    members.if_set("kernel", advice.kernel);
    members.if_set("options", advice.options);
    members.if_set("passes", advice.passes);
    members.if_set("beyond", advice.beyond);
    members.if_set("onsets", advice.onsets);
};

void to_json(Json& json, const Advice& advice) {
    advice_members(Writing(json), advice);
}

void from_json(const Json& json, Advice& advice) {
    advice_members(Reading(json), advice);
}

constexpr auto summary_members = [](auto members, auto& summary) {
    members.required("cases", summary.cases);
    members.always("passed", summary.passed);
    members.always("failed", summary.failed);
    members.always("skipped", summary.skipped);
    members.if_set("listed", summary.listed);
    members.if_set("expected_failures", summary.expected_failures);
    members.if_set("unexpected_passes", summary.unexpected_passes);
    members.if_set("slower", summary.slower);
    members.if_set("unchecked", summary.unchecked);
    members.if_set("unchecked_reasons", summary.unchecked_reasons);
    members.if_set("skip_reasons", summary.skip_reasons);
    members.if_set("never_ran", summary.never_ran);
    members.if_set("unreached", summary.unreached);
    members.if_set("advice", summary.advice);
    members.if_set("interrupted", summary.interrupted);
    members.always("seconds", summary.seconds);
};

void to_json(Json& json, const Summary& summary) {
    summary_members(Writing(json), summary);
}

void from_json(const Json& json, Summary& summary) {
    summary_members(Reading(json), summary);
}

}  // namespace benchrvv::results
