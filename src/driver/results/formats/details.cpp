#include "driver/results/formats/details.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "driver/results/record/members.hpp"

namespace benchrvv::results {
namespace {

/// Numbers share a line, and anything else gets one of its own.
std::string list_text(const Json& list) {
    std::string text;
    for (const Json& item : list) {
        const bool number = item.is_number() || item == "nan" || item == "inf" || item == "-inf";
        text += (number ? ' ' : '\n') + text_of(item);
    }
    return text;
}

/// One field for an object's plain members, and further ones for its lists and objects.
void flatten(const std::string& path, const Json& object, Fields& fields) {
    std::string plain;
    Fields nested;
    for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
        const std::string inner = fmt::format("{}.{}", path, name);
        if (value.is_object()) flatten(inner, value, nested);
        if (value.is_array()) nested.emplace_back(inner, list_text(value));
        if (value.is_primitive()) plain += fmt::format(" {}={}", name, text_of(value));
    }
    if (!plain.empty()) fields.emplace_back(path, plain);
    fields.insert(fields.end(), nested.begin(), nested.end());
}

}  // namespace

std::vector<std::string> code_with_cycles(const HottestLoop& loop) {
    std::vector<std::string> lines = loop.code;
    for (std::size_t line = 0; line < std::min(lines.size(), loop.cycles.size()); ++line) {
        lines[line] = fmt::format("{:>6.4g}  {}", loop.cycles[line], lines[line]);
    }
    return lines;
}

Fields details_of(const Record& record) {
    Json sections;
    const Writing members(sections);
    std::optional<Model> model = record.model;
    if (model && model->hottest_loop) {
        HottestLoop& loop = *model->hottest_loop;
        loop.code = code_with_cycles(loop);
        loop.cycles.clear();
    }
    members.if_set("model", model);
    members.if_set("accuracy", record.accuracy);
    members.if_set("against", record.against);
    members.if_set("outputs", record.outputs);
    Fields details;
    if (!record.plan.empty()) details.emplace_back("plan", list_text(record.plan));
    for (const auto& [name, section] : sections.items()) flatten(name, section, details);
    return details;
}

}  // namespace benchrvv::results
