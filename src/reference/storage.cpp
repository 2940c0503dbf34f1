#include "reference/storage.hpp"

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

}  // namespace

void load(Locator& locator, const Box& box, const void* data, PerElement<double>& values) {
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
