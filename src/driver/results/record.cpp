#include "driver/results/record.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include <fmt/format.h>

#include "driver/results/record/members.hpp"

namespace benchrvv {

void to_json(Json& json, RecordStatus status) {
    json = name_of(status);
}

void from_json(const Json& json, RecordStatus& status) {
    constexpr const auto& names = names_of<RecordStatus>;
    const auto name = json.get<std::string>();
    const auto* const found = std::ranges::find(names, name);
    if (found == names.end())
        throw std::invalid_argument(fmt::format("'{}' is not a status", name));
    status = static_cast<RecordStatus>(found - names.begin());
}

}  // namespace benchrvv

namespace benchrvv::results {

bool Record::failed() const {
    return status == RecordStatus::failed || status == RecordStatus::crashed ||
           status == RecordStatus::timeout;
}

std::optional<double> Record::max_ulp() const {
    if (accuracy && accuracy->worst) return accuracy->worst->ulp;
    return check ? std::optional(check->max_ulp) : std::nullopt;
}

std::string Record::variant() const {
    if (kernel.empty() || subject() != backend) return backend;
    return backend.substr(std::min(backend.find_first_not_of(": ", kernel.size()), backend.size()));
}

std::string Record::subject() const {
    if (kernel.empty() || backend.empty()) return kernel + backend;
    // Macros follow the kernel's name after a space, and one of several calls after a colon.
    const bool has_name =
        (backend + ' ').starts_with(kernel + ' ') || backend.starts_with(kernel + ':');
    return has_name ? backend : kernel + ' ' + backend;
}

std::string Record::processor() const {
    if (!cpu.empty()) return cpu;
    return vlen > 0 ? fmt::format("vlen={}", vlen) : std::string();
}

std::string Record::identity() const {
    // The schema lets a file leave the parameters out.
    if (parameters.empty()) return arguments;
    std::map<std::string, std::string> sorted(parameters.begin(), parameters.end());
    std::string& descriptor = sorted["desc"];
    if (!name.empty() && descriptor.ends_with("n" + name)) {
        descriptor.resize(descriptor.size() - name.size() - 1);
        if (descriptor.ends_with('_')) descriptor.pop_back();
    }
    std::string text = driver;
    for (const auto& [option, value] : sorted) {
        // An option that is off does not count, so a file from before it existed still matches.
        if (value.empty() || value == "0" || value == "false" || value == "auto") continue;
        text += fmt::format(" {}={}", option, value);
    }
    return text;
}

std::string Record::label() const {
    if (subject().empty()) return arguments;
    const std::string where = processor();
    return fmt::format("{} [{}{}{}]", arguments, subject(), where.empty() ? "" : " ", where);
}

constexpr auto bytes_members = [](auto members, auto& record) {
    members.always("read", record.bytes_read);
    members.always("written", record.bytes_written);
};

constexpr auto record_members = [](auto members, auto& record) {
    members.required("index", record.index);
    members.always("driver", record.driver);
    members.required("case", record.arguments);
    members.if_set("name", record.name);
    members.always("parameters", record.parameters);
    members.if_set("varied", record.varied);
    members.if_set("perf_template", record.perf_template);
    members.if_set("elements", record.elements);
    if (record.elements) members.group("bytes", bytes_members, record);
    members.if_set("kernel", record.kernel);
    members.if_set("backend", record.backend);
    members.if_set("implementation", record.implementation);
    members.if_set("vlen", record.vlen);
    members.if_set("cpu", record.cpu);
    members.required("status", record.status);
    members.if_set("reason", record.reason);
    members.if_set("unchecked", record.unchecked);
    members.if_set("failure", record.failure);
    members.if_set("repro", record.repro);
    members.if_set("shrunk", record.shrunk);
    members.if_set("expected_failure", record.expected_failure);
    members.if_set("duration_ms", record.duration_ms);
    members.if_set("prepare_ns", record.prepare_ns);
    members.if_set("plan", record.plan);
    members.if_set("check", record.check);
    members.if_set("reference_time", record.reference_time);
    members.if_set("time", record.time);
    members.if_set("model", record.model);
    members.if_set("accuracy", record.accuracy);
    members.if_set("against", record.against);
    members.if_set("outputs", record.outputs);
};

void to_json(Json& json, const Record& record) {
    record_members(Writing(json), record);
}

void from_json(const Json& json, Record& record) {
    record_members(Reading(json), record);
    if (record.model) record.cpu = record.model->cpu;
}

}  // namespace benchrvv::results
