#include "reference/storage.hpp"

#include <algorithm>

#include "reference/format.hpp"
#include "reference/loops.hpp"

namespace benchrvv::reference {
namespace {

/// Calls `move(type, index, element)` with a reference to each element of the box.
template <class Memory, class Move>
void for_each_element(Locator& locator, const Box& box, Memory* data, Move move) {
    with_type(locator.tensor().type, [&](auto type) {
        using Element =
            std::conditional_t<std::is_const_v<Memory>, const Bits<type()>, Bits<type()>>;
        Element* const first = static_cast<Element*>(data) + locator.first(box);
        const std::int64_t count = box.size();
        if (locator.is_contiguous(box)) {
            for_each_index(count, [=](std::int64_t index) { move(type, index, first[index]); });
        } else {
            const std::int64_t* const distances = locator.distances(box).data();
            for (std::int64_t index = 0; index < count; ++index) {
                move(type, index, first[distances[index]]);
            }
        }
    });
}

/// Calls `body` with a value of the C++ type, for a type that only `--custom` has.
template <class Body>
void with_wide_type(DataType type, Body body) {
    using enum DataType;
    if (type == s16) return body(std::int16_t{});
    if (type == u16) return body(std::uint16_t{});
    if (type == u32) return body(std::uint32_t{});
    if (type == s64) return body(std::int64_t{});
    if (type == u64) return body(std::uint64_t{});
    return body(double{});
}

}  // namespace

void load(DataType type, const void* data, std::span<double> values) {
    if (is_supported(type)) {
        return with_type(type, [&](auto known) {
            std::transform(static_cast<const Bits<known()>*>(data),
                           static_cast<const Bits<known()>*>(data) + values.size(), values.begin(),
                           decode<known()>);
        });
    }
    with_wide_type(type, [&]<class Element>(Element) {
        std::copy_n(static_cast<const Element*>(data), values.size(), values.begin());
    });
}

void store(DataType type, void* data, std::span<const double> values) {
    const Format format = format_of(type);
    if (is_supported(type)) {
        return with_type(type, [&](auto known) {
            std::ranges::transform(values, static_cast<Bits<known()>*>(data), [&](double value) {
                return encode<known()>(format.round(value));
            });
        });
    }
    with_wide_type(type, [&]<class Element>(Element) {
        std::ranges::transform(values, static_cast<Element*>(data), [&](double value) {
            return static_cast<Element>(
                is_integer(type) && std::isnan(value) ? 0 : format.round_any(value));
        });
    });
}

void load(Locator& locator, const Box& box, const void* data, PerElement<double>& values) {
    if (const Tensor& tensor = locator.tensor(); !is_supported(tensor.type)) {
        // Such a tensor is a plain array, or one element that stands for all.
        const auto* const first =
            static_cast<const std::byte*>(data) + locator.first(box) * size_of(tensor.type);
        load(tensor.type, first, std::span(values).first(std::min(box.size(), tensor.elements())));
        if (tensor.elements() == 1) values.fill(values[0]);
        return;
    }
    for_each_element(locator, box, data, [to = values.data()](auto type, auto index, auto element) {
        to[index] = decode<type()>(element);
    });
}

void load(Locator& locator, const Box& box, const void* data, PerElement<std::uint32_t>& bits) {
    for_each_element(locator, box, data,
                     [to = bits.data()](auto, auto index, auto element) { to[index] = element; });
}

void store(Locator& locator, const Box& box, void* data, const PerElement<double>& values) {
    for_each_element(locator, box, data,
                     [from = values.data()](auto type, auto index, auto& element) {
                         element = encode<type()>(from[index]);
                     });
}

void store(Locator& locator, const Box& box, void* data, const PerElement<std::uint32_t>& bits) {
    for_each_element(locator, box, data, [from = bits.data()](auto, auto index, auto& element) {
        element = from[index];
    });
}

}  // namespace benchrvv::reference
