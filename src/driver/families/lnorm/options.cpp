#include "driver/families/norm/options.hpp"

#include "driver/families/norm/geometry.hpp"
#include "driver/grammar/axes.hpp"

namespace benchrvv::cli {
namespace {

/// A lone tag leaves dst to follow src, and is spelled so again.
TypedAxis<Pair<std::string>> tags_axis() {
    Axis axis =
        tag_axis("tag", "The layouts of src and dst; dst follows src unless given", "abx").axis;
    axis.placeholder = "TAG[:TAG]";
    return make_axis(axis, [](std::string_view text) {
        const bool is_lone = text.find(':') == std::string_view::npos;
        const auto fields =
            is_lone ? std::vector<std::string_view>{text, "any"} : parse_fields(text, "TAG:TAG");
        const Pair<std::string> tags{parse_tag(fields[0]).value, parse_tag(fields[1]).value};
        return Spelled{tags, tags[1] == "any" ? tags[0] : tags[0] + ":" + tags[1]};
    });
}

TypedAxis<std::string> statistics_tag_axis() {
    return make_axis(
        {.name = "stat_tag",
         .placeholder = "TAG",
         .help = "The layout of mean and var, without the last dimension; any follows src",
         .default_text = "any",
         .names = {"any", "abx", "axb"}},
        [](std::string_view text) {
            return text == "undef" ? Spelled<std::string>{"any", "undef"} : parse_tag(text);
        });
}

TypedAxis<DataType> factor_type_axis() {
    return make_axis({.name = "ss_dt",
                      .placeholder = "TYPE",
                      .help = "The type of scale, shift and their gradients",
                      .default_text = "f32",
                      .names = {"f32", "f16", "bf16"},
                      .has_all = true},
                     [](std::string_view text) {
                         Spelled<DataType> type = parse_type(text);
                         if (is_integer(type.value)) refuse("scale and shift cannot be integers");
                         return type;
                     });
}

TypedAxis<float> epsilon_axis() {
    return make_axis({.name = "eps",
                      .placeholder = "X",
                      .help = "What is added to the variance",
                      .default_text = to_text(Lnorm{}.epsilon),
                      .names = {"1e-5", "1e-6"},
                      .chooses_function = true,
                      .parameters = {epsilon_parameter()}},
                     [](std::string_view text) {
                         const float epsilon = parse_epsilon(text);
                         return Spelled{epsilon, to_text(epsilon)};
                     });
}

Tensor make_statistics(Tensor input, const std::string& tag) {
    Shape rows = input.shape();
    rows.back() = 1;
    if (tag == "any") {
        input.block_count = 0;
        input.blocks = {};
        return make_tensor_like(DataType::f32, rows, input);
    }
    rows.pop_back();
    Tensor statistics = make_tensor(DataType::f32, rows, tag);
    statistics.sizes.at(statistics.rank) = statistics.strides.at(statistics.rank) = 1;
    ++statistics.rank;
    return statistics;
}

class LnormFamily final : public Family {
public:
    LnormFamily()
        : Family({.name = "lnorm",
                  .summary = "Layer and RMS normalization, forward and backward",
                  .descriptor =
                      "SHAPE[_nNAME], as in 128x768. Each row along the last dimension is "
                      "normalized",
                  .example = "--lnorm dir=FWD_I flags=CH,CM eps=1e-5 32x768"}) {
        add_norm_values(*this, "row");
    }

    Problem make(Draft& draft) const override {
        // A lone size is one row.
        if (parse_shape(draft.descriptor).size() == 1) draft.descriptor.insert(0, "1x");
        const Shape shape = parse_shape(draft.descriptor);
        const auto [input, output] =
            make_norm_data(shape, draft[types_], draft[tags_], draft[strides_], draft[in_place_]);
        const Lnorm lnorm{make_normalization(draft[direction_], draft[epsilon_], draft[flags_])};
        Problem problem =
            make_problem(lnorm, input, output, make_statistics(input, draft[statistics_tag_]),
                         draft[factor_type_]);
        draft.channel_dimension = input.rank - 1;
        finish_norm(draft, problem, attributes_, draft[in_place_]);
        return problem;
    }

    [[nodiscard]] std::vector<Outline> outlines(const SizeLimits& /*limits*/) const override {
        return shape_outlines(2);
    }

private:
    Key<Direction> direction_ = add(norm_direction_axis());
    Key<Pair<DataType>> types_ = add(norm_types_axis());
    Key<Pair<std::string>> tags_ = add(tags_axis());
    Key<std::vector<Shape>> strides_ = add(strides_axis("SRC:DST"));
    Key<std::string> statistics_tag_ = add(statistics_tag_axis());
    Key<DataType> factor_type_ = add(factor_type_axis());
    Key<Flags> flags_ = add(flags_axis("GCHM", ", M RMS norm", {"C", "CH", "M", "CM", "G", "GCH"}));
    Key<float> epsilon_ = add(epsilon_axis());
    Attributes attributes_{*this, norm_attributes()};
    Key<bool> in_place_ = add(in_place_axis("Write over src, or in backward over diff_dst"));
};

}  // namespace

const Family& lnorm_family() {
    static const LnormFamily family;
    return family;
}

}  // namespace benchrvv::cli
