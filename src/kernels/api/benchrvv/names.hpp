// Enumerations that know their own names, so that a list is written once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

#define BENCHRVV_ENUMERATOR(name, ...) name,
#define BENCHRVV_ENUMERATOR_NAME(name, ...) std::string_view(#name),

/// Declares `enum class Type` from `LIST`, a macro that applies its argument to every name.
#define BENCHRVV_NAMED_ENUM(Type, LIST)                           \
    enum class Type : std::uint8_t { LIST(BENCHRVV_ENUMERATOR) }; \
    template <>                                                   \
    inline constexpr auto names_of<Type> = std::array {           \
        LIST(BENCHRVV_ENUMERATOR_NAME)                            \
    }

namespace benchrvv {

template <class Enum>
inline constexpr auto names_of = nullptr;

template <class Enum>
constexpr std::string_view name_of(Enum value) {
    return names_of<Enum>.at(static_cast<std::size_t>(value));
}

template <class Enum>
constexpr auto all_of() {
    std::array<Enum, names_of<Enum>.size()> values{};
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = static_cast<Enum>(index);
    }
    return values;
}

template <auto value>
using Constant = std::integral_constant<decltype(value), value>;

/// Calls `body` with `value` as a `Constant`, so that it can choose a template by it.
template <class Enum, std::size_t index = 0, class Body>
constexpr decltype(auto) with_constant(Enum value, Body&& body) {
    if constexpr (index + 1 < names_of<Enum>.size()) {
        if (static_cast<std::size_t>(value) != index) {
            return with_constant<Enum, index + 1>(value, std::forward<Body>(body));
        }
    }
    return std::forward<Body>(body)(Constant<static_cast<Enum>(index)>{});
}

}  // namespace benchrvv
