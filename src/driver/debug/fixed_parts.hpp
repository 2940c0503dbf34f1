// A `--call` is the user's word that a kernel computes one operation. The kernel learns only the
// numbers that the call passes to it, and may have all the rest built in. A case that differs in
// that rest would fail a right kernel too, so `--shrink` must not go there.
#pragma once

#include <string_view>

#include "backend/call/variables.hpp"

namespace benchrvv::debug {

class FixedParts {
public:
    explicit FixedParts(std::string_view statement);

    /// Whether the kernel can follow a change of the shape.
    [[nodiscard]] bool allow_resizing(const Problem& before, const Problem& after) const;
    /// Whether it can follow a change of the options. Only the layout, the threads, and the scales
    /// and zero points that the call passes may change.
    [[nodiscard]] bool allow_other_options(const Problem& before, const Problem& after) const;

private:
    [[nodiscard]] bool is_built_in(const call::Number& number, const call::Form& form) const;

    call::Names named_;
    call::Names passed_;
};

}  // namespace benchrvv::debug
