#include "driver/grammar/pairs.hpp"

#include "driver/grammar/axes.hpp"

namespace benchrvv::cli {
namespace {

template <class Value>
auto pair_axis(const Axis& axis, Spelled<Value> (*parse)(std::string_view), LoneValue lone) {
    return make_axis(axis, [parse, lone, form = axis.placeholder](std::string_view text) {
        const bool doubled = lone == LoneValue::stands_for_both && text.find(':') == text.npos;
        const auto fields = doubled ? std::vector{text, text} : parse_fields(text, form);
        const Spelled<Value> first = parse(fields[0]);
        const Spelled<Value> second = parse(fields[1]);
        return Spelled{std::array{first.value, second.value}, first.text + ":" + second.text};
    });
}

}  // namespace

TypedAxis<Pair<DataType>> type_pair_axis(std::string help, LoneValue lone) {
    return pair_axis({.name = "sdt",
                      .placeholder = "TYPE:TYPE",
                      .help = std::move(help),
                      .default_text = "f32:f32",
                      .names = {"f32:f32", "f16:f16", "bf16:bf16", "s32:s32", "s8:s8", "u8:u8"}},
                     parse_type, lone);
}

TypedAxis<Pair<std::string>> tag_pair_axis(std::string help) {
    return pair_axis({.name = "stag",
                      .placeholder = "TAG:TAG",
                      .help = std::move(help),
                      .default_text = "abx:any",
                      .names = {"abx:any", "axb:any", "aBx16b:any"},
                      .holds_tags = true},
                     parse_tag, LoneValue::is_refused);
}

Pair<Shape> parse_shapes(std::string& descriptor) {
    if (descriptor.find(':') == std::string::npos) {
        const std::string shape = to_text(parse_shape(descriptor));
        refuse("it needs two shapes, as SHAPE:SHAPE; did you mean {}?", quote(shape + ":" + shape));
    }
    const std::vector<std::string_view> fields = parse_fields(descriptor, "SHAPE:SHAPE");
    std::array shapes{parse_shape(fields[0]), parse_shape(fields[1])};
    if (shapes[1].size() > shapes[0].size()) {
        refuse("the second shape has more dimensions than the first");
    }
    // benchdnn pads on the right, unlike NumPy.
    for (; shapes[1].size() < shapes[0].size(); descriptor += "x1") shapes[1].push_back(1);
    return shapes;
}

FirstSource::FirstSource(DataType type, const Shape& shape, const std::string& tag,
                         const Shape& strides)
    : tensor_(make_source(type, shape, tag, strides)), tag_(strides.empty() ? tag : "") {}

Tensor FirstSource::follower(DataType type, const Shape& shape, const std::string& tag,
                             const Shape& strides) const {
    if (tag != "any") return make_source(type, shape, tag, strides);
    if (!strides.empty()) return make_strided_tensor(type, shape, strides);
    // The tag knows where dimensions of size 1 belong, which the tensor has forgotten.
    return tag_.empty() ? make_tensor_like(type, shape, tensor_) : make_tensor(type, shape, tag_);
}

Tensor FirstSource::output(DataType type, const Shape& shape, const std::string& tag,
                           const Shape& strides, bool in_place) const {
    const Tensor own = follower(type, shape, tag, strides);
    if (!in_place || own.sizes != tensor_.sizes) return own;
    const bool is_free = tag == "any" && strides.empty();
    return is_free || have_same_layout(tensor_, own) ? retyped(tensor_, type) : own;
}

}  // namespace benchrvv::cli
