#include "driver/families/pool/geometry.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>

#include "driver/grammar/descriptor.hpp"
#include "driver/grammar/text.hpp"

namespace benchrvv::cli {
namespace {

using Dimension = PoolGeometry::Dimension;

constexpr std::int64_t default_images = 2;
/// It keeps the product of any two numbers, and a tap's number, in range.
constexpr std::int64_t largest = std::numeric_limits<std::int32_t>::max();
constexpr std::string_view example = "mb1ic32ih28kh3sh2ph1";
constexpr std::string_view letters = "dhw";

/// What a key's first letter stands for.
enum Field : std::uint8_t { input, output, taps, stride, padding, dilation, fields };

// Each field for the depth, the height and the width, and then the two other keys.
constexpr std::array<std::string_view, 3 * fields + 2> keys{
    "id", "ih", "iw", "od", "oh", "ow", "kd", "kh", "kw", "sd",
    "sh", "sw", "pd", "ph", "pw", "dd", "dh", "dw", "mb", "ic"};
constexpr std::size_t images_key = keys.size() - 2;
constexpr std::size_t channels_key = keys.size() - 1;

using Given = std::array<std::optional<std::int64_t>, keys.size()>;

Given read_numbers(std::string_view text) {
    Given given;
    for (const KeyedNumber& part : split_at_keys(text, false)) {
        if (part.key.empty()) refuse("a pool descriptor is written like {}", example);
        if (part.key == "x") refuse("a pool descriptor names its sizes, as in {}", example);
        const std::size_t index = find_name(part.key, keys, "key");
        if (part.number.empty()) refuse("{} needs a number", part.key);
        // benchdnn can deduce a negative padding, which a repro line must be able to say.
        given.at(index) = part.integer(index / 3 == padding ? -largest : 0, largest);
    }
    return given;
}

/// Nothing if the descriptor leaves this dimension out.
std::optional<Dimension> dimension_of(const Given& given, std::size_t which) {
    const auto field = [&](Field name) { return given.at(3 * std::size_t{name} + which); };
    const char letter = letters[which];
    Dimension dimension{field(input).value_or(0),
                        field(output).value_or(0),
                        {.taps = field(taps).value_or(0),
                         .stride = field(stride).value_or(1),
                         .padding = field(padding).value_or(0),
                         .spacing = field(dilation).value_or(0) + 1}};
    Pooling::Window& window = dimension.window;
    if (window.stride == 0) refuse("s{} must be positive", letter);
    if (dimension.input == 0 && dimension.output == 0 && window.taps == 0 && window.stride == 1 &&
        window.padding <= 0) {
        return std::nullopt;
    }
    if (dimension.input == 0 || window.taps == 0) {
        refuse("it needs a positive i{0} and k{0}, or no key that ends in {0}", letter);
    }
    if (dimension.span() > largest) refuse("the window spans more than {} elements", largest);
    if (dimension.output == 0) {
        dimension.output =
            (dimension.input + 2 * window.padding - dimension.span()) / window.stride + 1;
        if (dimension.output <= 0) refuse("the window is larger than i{} and its padding", letter);
    } else if (!field(padding)) {
        window.padding = dimension.far_padding() / 2;
    }
    if (dimension.output > largest || window.padding > largest) {
        refuse("o{0} and p{0} can be at most {1}", letter, largest);
    }
    return dimension;
}

std::int64_t value_of(const Dimension& dimension, Field field) {
    const Pooling::Window& window = dimension.window;
    return std::array{dimension.input, dimension.output, window.taps,
                      window.stride,   window.padding,   window.spacing - 1}
        .at(field);
}

}  // namespace

Shape PoolGeometry::shape(std::int64_t Dimension::* size) const {
    Shape sizes{images, channels};
    for (const Dimension& dimension : dimensions) sizes.push_back(dimension.*size);
    return sizes;
}

PoolGeometry parse_pool_geometry(std::string_view text) {
    const Given given = read_numbers(text);
    PoolGeometry geometry{given[images_key].value_or(default_images),
                          given[channels_key].value_or(0)};
    if (geometry.channels == 0) refuse("a pool descriptor needs a positive ic, as in {}", example);
    const auto depth = dimension_of(given, 0);
    const auto height = dimension_of(given, 1);
    const auto width = dimension_of(given, 2);
    geometry.dimensions = spatial_dimensions(depth, height, width);
    if (geometry.dimensions.empty()) {
        refuse("a pool descriptor needs an input size and a window, as in {}", example);
    }
    std::int64_t all_taps = 1;
    for (const Dimension& dimension : geometry.dimensions) {
        all_taps *= dimension.window.taps;
        if (all_taps > largest) refuse("a window can have at most {} taps", largest);
    }
    return geometry;
}

std::string spell(const PoolGeometry& geometry) {
    const std::vector<Dimension>& all = geometry.dimensions;
    const bool are_alike = std::ranges::count(all, all.front()) == std::ssize(all);
    std::string text =
        geometry.images == default_images ? "" : fmt::format("mb{}", geometry.images);
    text += fmt::format("ic{}", geometry.channels);
    for (const Field field : {input, output, taps, stride, padding, dilation}) {
        const auto is_usual = [&](const Dimension& dimension) {
            return value_of(dimension, field) == (field == stride ? 1 : 0);
        };
        if ((field == stride || field == dilation) && std::ranges::all_of(all, is_usual)) continue;
        for (std::size_t index = 0; index < (are_alike ? 1 : all.size()); ++index) {
            text += fmt::format("{}{}", keys.at(3 * std::size_t{field} + 3 - all.size() + index),
                                value_of(all[index], field));
        }
    }
    return text;
}

}  // namespace benchrvv::cli
