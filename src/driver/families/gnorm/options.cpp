#include "driver/families/norm/options.hpp"

#include <numeric>

#include "driver/families/norm/geometry.hpp"
#include "driver/grammar/axes.hpp"

namespace benchrvv::cli {
namespace {

/// A lone tag stands for both.
TypedAxis<Pair<std::string>> tags_axis() {
    Axis axis = tag_axis("tag", "The layouts of src and dst; one stands for both", "abx:any").axis;
    axis.placeholder = "TAG[:TAG]";
    return make_axis(axis, [](std::string_view text) {
        const bool is_lone = text.find(':') == std::string_view::npos;
        const auto fields = is_lone ? std::vector{text, text} : parse_fields(text, "TAG:TAG");
        const Pair<std::string> tags{parse_tag(fields[0]).value, parse_tag(fields[1]).value};
        return Spelled{tags, tags[0] + ":" + tags[1]};
    });
}

class GnormFamily final : public Family {
public:
    GnormFamily()
        : Family(
              {.name = "gnorm",
               .summary = "Group and instance normalization, forward and backward",
               .descriptor =
                   "[mbN]gNicN[idN][ihN][iwN][epsX][nNAME], as in mb1g32ic320ih64. g counts the\n"
                   "  groups; g = ic is instance norm. mb is 2 and eps 1/16 unless given",
               .example = "--gnorm dir=FWD_I flags=CH tag=abx,axb eps=1e-5 mb1g8ic64ih16",
               .name_mark = "n"}) {
        add_norm_values(*this, "image and group");
    }

    Problem make(Draft& draft) const override {
        Geometry geometry = parse_geometry(draft.descriptor, true);
        if (draft[minibatch_] != 0) geometry.shape.front() = draft[minibatch_];
        geometry.epsilon = draft[epsilon_].value_or(geometry.epsilon);
        draft.descriptor = spell_geometry(geometry);
        const auto [input, output] = make_norm_data(geometry.shape, draft[types_], draft[tags_],
                                                    draft[strides_], draft[in_place_]);
        const Gnorm gnorm{make_normalization(draft[direction_], geometry.epsilon, draft[flags_]),
                          geometry.groups};
        Problem problem = make_problem(gnorm, input, output);
        finish_norm(draft, problem, attributes_, draft[in_place_]);
        return problem;
    }

    [[nodiscard]] std::vector<Outline> outlines(const SizeLimits& /*limits*/) const override {
        return geometry_outlines(true);
    }

    [[nodiscard]] std::vector<Shape> shapes_of(std::string_view descriptor) const override {
        return {parse_geometry(descriptor, true).shape};
    }

    /// The groups keep their width where it divides the channels that are left.
    [[nodiscard]] std::string with_shapes(std::string_view descriptor,
                                          std::span<const Shape> shapes) const override {
        const Shape& shape = shapes.front();
        if (shape.size() < 2 || shape[1] == 0) return "";
        const Geometry old = parse_geometry(descriptor, true);
        const std::int64_t width = old.shape[1] / old.groups;
        const std::int64_t groups =
            shape[1] % width == 0 ? shape[1] / width : std::gcd(shape[1], old.groups);
        return spell_geometry({shape, groups, old.epsilon});
    }

private:
    Key<Direction> direction_ = add(norm_direction_axis());
    Key<Pair<DataType>> types_ = add(norm_types_axis());
    Key<Pair<std::string>> tags_ = add(tags_axis());
    Key<std::vector<Shape>> strides_ = add(strides_axis("SRC:DST"));
    Key<Flags> flags_ = add(flags_axis("GCH", "", {"C", "CH", "G", "GCH"}));
    Key<std::optional<float>> epsilon_ = add(replacing_epsilon_axis());
    Key<std::int64_t> minibatch_ = add(minibatch_axis());
    Attributes attributes_{*this, norm_attributes()};
    Key<bool> in_place_ = add(in_place_axis("Write over src, or in backward over diff_dst"));
};

}  // namespace

const Family& gnorm_family() {
    static const GnormFamily family;
    return family;
}

}  // namespace benchrvv::cli
