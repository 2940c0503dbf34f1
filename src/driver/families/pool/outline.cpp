#include "driver/families/pool/outline.hpp"

#include <algorithm>
#include <array>

#include "driver/families/pool/geometry.hpp"

namespace benchrvv::cli {
namespace {

/// The taps, the stride, the padding and the dilation, as a descriptor has them.
using WindowNumbers = std::array<std::int64_t, 4>;

/// Taps that are unset span the whole input.
constexpr WindowNumbers global_window{Dial::unset, 1, 0, 0};
/// It too has one output and the size of the input, but its padding moves it off the last pixels.
constexpr WindowNumbers nearly_global_window{Dial::unset, 3, 1, 0};
/// A kernel may have a path for each of these.
constexpr std::array<WindowNumbers, 6> usual_windows{
    {{2, 2, 0, 0}, {3, 2, 1, 0}, {3, 2, 0, 0}, {3, 1, 1, 0}, global_window, nearly_global_window}};

/// A case may read this many taps, or else this many for each element that its lengths ask for.
constexpr double taps_in_any_case = 40'000;
constexpr double taps_for_each_element = 5;

/// With `rounds_up`, a last window takes what the others have left of the input, as with
/// `ceil_mode`.
PoolGeometry::Dimension dimension_with(std::int64_t input, const WindowNumbers& numbers,
                                       bool rounds_up) {
    const auto [taps, stride, padding, dilation] = numbers;
    PoolGeometry::Dimension dimension{
        .window = {taps == Dial::unset ? input : taps, stride, padding, dilation + 1}};
    // A short input counts from the least that the window fits into, so that there are remainders.
    const std::int64_t least = std::max<std::int64_t>(dimension.span() - 2 * padding, 1);
    dimension.input = input < least ? least + input - 1 : input;
    const std::int64_t room = dimension.input + 2 * padding - dimension.span();
    dimension.output = room / stride + 1;
    const bool starts_inside = dimension.output * stride < dimension.input + padding;
    if (rounds_up && room % stride != 0 && starts_inside) ++dimension.output;
    return dimension;
}

/// The point has the input's lengths, the images, the channels, whether to round up, and then the
/// numbers of each window.
std::string pool_descriptor(const Point& point, int dimensions) {
    PoolGeometry geometry{point[dimensions], point[dimensions + 1]};
    const bool rounds_up = point[dimensions + 2] != 0;
    auto asked = static_cast<double>(geometry.images * geometry.channels);
    double read = asked;
    auto next = point.begin() + dimensions + 3;
    WindowNumbers window = global_window;
    for (int index = 0; index < dimensions; ++index) {
        for (std::int64_t& number : window) {
            if (*next != Dial::unset) number = *next;
            ++next;
        }
        const auto& dimension =
            geometry.dimensions.emplace_back(dimension_with(point[index], window, rounds_up));
        asked *= static_cast<double>(point[index]);
        read *= static_cast<double>(
            std::max(dimension.output * dimension.window.taps, dimension.input));
    }
    return read > std::max(taps_in_any_case, taps_for_each_element * asked) ? "" : spell(geometry);
}

}  // namespace

Outline pool_outline(int dimensions) {
    const std::string endings = std::string("dhw").substr(3 - dimensions);
    // A kernel that is told of no padding need not look out for the end of its input.
    const Dial rounding{.levels = {0, 1}, .needs = {'p', endings.front()}};
    Outline outline{
        .dials = std::vector<Dial>(dimensions + 2),
        .descriptor = [=](const Point& point) { return pool_descriptor(point, dimensions); },
        .suits_backends = dimensions == 2};
    outline.dials.push_back(rounding);
    for (const WindowNumbers& window : usual_windows) {
        Point& habit = outline.habits.emplace_back(outline.dials.size(), 0);
        habit.insert(habit.end(), window.begin(), window.end());
    }
    for (const char letter : endings) {
        for (Dial dial : {Dial{{'k', letter}, {Dial::unset, 2, 3, 1, 4, 5, 7, 17}},
                          Dial{{'s', letter}, {1, 2, 3, 4, 5}}, Dial{{'p', letter}, {0, 1, 2, 4}},
                          Dial{{'d', letter}, {0, 1, 2}}}) {
            // A window is square until a later dimension gets a number of its own.
            if (letter != endings.front() && dial.levels.front() != Dial::unset)
                dial.levels.insert(dial.levels.begin(), Dial::unset);
            dial.needs = dial.name;
            outline.dials.push_back(dial);
        }
    }
    return outline;
}

}  // namespace benchrvv::cli
