#pragma once

#include <benchrvv/tensor.hpp>

namespace benchrvv {

/// Calls `body` with a supported type as a `Constant`.
template <class Body>
[[gnu::always_inline]] inline decltype(auto) with_type(DataType type, Body&& body) {
    using enum DataType;
    if (type == f16) return body(Constant<f16>{});
    if (type == bf16) return body(Constant<bf16>{});
    if (type == s32) return body(Constant<s32>{});
    if (type == s8) return body(Constant<s8>{});
    if (type == u8) return body(Constant<u8>{});
    return body(Constant<f32>{});
}

}  // namespace benchrvv
