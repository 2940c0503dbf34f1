#include "driver/debug/simpler.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <set>

#include "driver/grammar/post_ops.hpp"

namespace benchrvv::debug {
namespace {

constexpr std::size_t most_values_tried_singly = 40;

template <class Element>
std::vector<Element> without(std::vector<Element> list, std::size_t first, std::size_t count = 1) {
    const auto start = list.begin() + static_cast<std::ptrdiff_t>(first);
    list.erase(start, start + static_cast<std::ptrdiff_t>(count));
    return list;
}

/// The word with each of its parts left out in turn, if its value has several.
std::vector<std::string> shorter_words(const cli::Axis& axis, const std::string& word) {
    const std::size_t start = word.find('=') + 1;
    std::vector<std::string> words;
    if (axis.holds_letters) {
        for (std::size_t letter = start; letter < word.size(); ++letter) {
            words.push_back(std::string(word).erase(letter, 1));
        }
    } else if (word.starts_with("--attr-")) {
        const auto entries = cli::split_entries(std::string_view(word).substr(start));
        for (std::size_t entry = 0; entry < entries.size(); ++entry) {
            words.push_back(word.substr(0, start) + cli::join(without(entries, entry), "+"));
        }
    }
    if (words.size() < 2) words.clear();
    return words;
}

/// A bisection from below, and the sizes that have the same tail after a whole number of vectors.
std::set<std::int64_t> smaller_sizes(std::int64_t size) {
    std::set<std::int64_t> sizes{1, 2, 3};
    for (std::int64_t cut = size / 2; cut > 0; cut /= 2) sizes.insert(size - cut);
    for (std::int64_t vector = 4; vector < size && vector <= 2048; vector *= 2) {
        sizes.insert({vector + 1, vector + size % vector});
    }
    sizes.erase(sizes.lower_bound(size), sizes.end());
    return sizes;
}

std::set<std::int64_t> smaller_sizes(std::int64_t size, const SizeLimits& limits) {
    std::set<std::int64_t> sizes = smaller_sizes(size);
    for (const SizeLimit& limit : limits) {
        sizes.insert(limit.list.begin(), limit.list.end());
        sizes.insert(std::max<std::int64_t>(limit.low.value_or(1), 1));
        for (const std::int64_t steps : smaller_sizes(size / limit.step))
            sizes.insert(steps * limit.step);
    }
    sizes.erase(sizes.lower_bound(size), sizes.end());
    return sizes;
}

std::size_t length_of(const std::vector<double>& values) {
    std::size_t length = 0;
    for (const double value : values) length += cli::to_text(static_cast<float>(value)).size() + 1;
    return length;
}

double to_digits(double value, int digits) {
    return std::strtod(fmt::format("{:.{}g}", value, digits).c_str(), nullptr);
}

}  // namespace

std::vector<std::vector<std::string>> simpler_options(const cli::Family& family,
                                                      const std::vector<std::string>& options) {
    const auto is_optional = [&](std::size_t index) {
        return index < options.size() && !family.axis_of(options[index])->chooses_function;
    };
    std::vector<std::vector<std::string>> lists;
    for (std::size_t index = 0; index < options.size(); ++index) {
        if (!is_optional(index)) continue;
        // Neighbours such as --sdt and --ddt may have to go together.
        if (is_optional(index + 1)) lists.push_back(without(options, index, 2));
        lists.push_back(without(options, index));
        for (std::string& word : shorter_words(*family.axis_of(options[index]), options[index])) {
            lists.emplace_back(options)[index] = std::move(word);
        }
    }
    return lists;
}

std::vector<std::string> simpler_descriptors(const cli::Family& family,
                                             const std::string& descriptor,
                                             const SizeLimits& limits) {
    const std::vector<Shape> shapes = family.shapes_of(descriptor);
    std::vector<std::string> descriptors;
    const auto add = [&](auto change) {
        std::vector<Shape> changed = shapes;
        std::ranges::for_each(changed, change);
        descriptors.push_back(family.with_shapes(descriptor, changed));
    };
    const std::size_t rank = shapes.front().size();
    for (std::size_t dimension = 0; dimension < rank; ++dimension) {
        std::int64_t largest = 0;
        for (const Shape& shape : shapes) largest = std::max(largest, shape[dimension]);
        for (const std::int64_t size : smaller_sizes(largest, limits)) {
            add([&](Shape& shape) { shape[dimension] = std::min(shape[dimension], size); });
        }
    }
    for (std::size_t dimension = rank - 1; dimension > 0; --dimension) {
        add([&](Shape& shape) {
            shape[dimension - 1] *= shape[dimension];
            shape = without(shape, dimension);
        });
    }
    return descriptors;
}

std::vector<std::vector<double>> simpler_values(const std::vector<double>& values) {
    const std::size_t half = values.size() / 2;
    std::vector<std::vector<double>> lists{{1}, {0}, {-1}, {1, 2}, {1, 2, 3}};
    if (half > 0) {
        lists.insert(lists.end(), {{values.front()}, {values[half]}, {values.back()}});
        lists.push_back(without(values, half, values.size() - half));
        lists.push_back(without(values, 0, half));
    }
    for (std::size_t index = 0; values.size() <= most_values_tried_singly && index < values.size();
         ++index) {
        if (half > 0) lists.push_back(without(values, index));
        const double value = values[index];
        for (const double plainer : {0.0, 1.0, std::abs(value), to_digits(value, 1),
                                     std::trunc(value), to_digits(value, 2), to_digits(value, 4)}) {
            lists.emplace_back(values)[index] = plainer;
        }
    }
    if (std::ssize(values) <= most_spelled_values) {
        const std::size_t length = length_of(values);
        std::erase_if(lists, [&](const auto& list) { return length_of(list) >= length; });
    }
    return lists;
}

}  // namespace benchrvv::debug
