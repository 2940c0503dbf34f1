#include "driver/results/record/against.hpp"

#include "driver/results/record/members.hpp"

namespace benchrvv::results {

constexpr auto revision_members = [](auto members, auto& revision) {
    members.always("name", revision.name);
    members.always("commit", revision.commit);
    members.if_set("added", revision.added);
    members.if_set("removed", revision.removed);
    members.if_set("unbuildable", revision.unbuildable);
};

void to_json(Json& json, const Revision& revision) {
    revision_members(Writing(json), revision);
}

void from_json(const Json& json, Revision& revision) {
    revision_members(Reading(json), revision);
}

constexpr auto against_members = [](auto members, auto& against) {
    members.always("verdict", against.verdict);
    members.if_set("cost", against.cost);
    members.if_set("unit", against.unit);
    members.if_set("ratio", against.ratio);
    members.if_set("turns", against.turns);
    members.if_set("note", against.note);
    members.if_set("is_slower", against.is_slower);
};

void to_json(Json& json, const Against& against) {
    against_members(Writing(json), against);
}

void from_json(const Json& json, Against& against) {
    against_members(Reading(json), against);
}

}  // namespace benchrvv::results
