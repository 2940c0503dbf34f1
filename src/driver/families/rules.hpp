// What the code that fills, checks and runs cases asks a family, so that it need know none by name.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include <benchrvv/problem.hpp>

#include "driver/case.hpp"
#include "driver/data/draw.hpp"
#include "driver/data/hints.hpp"

namespace benchrvv {

/// An error that benchdnn lets pass: the larger of the two.
struct Threshold {
    double relative = 0;
    double absolute = 0;

    void raise(double least_relative, double least_absolute) {
        relative = std::max(relative, least_relative);
        absolute = std::max(absolute, least_absolute);
    }
};

class Rules {
public:
    virtual ~Rules() = default;

    /// The elements that count as the work of a call, for costs per element and time limits.
    [[nodiscard]] virtual std::int64_t work(const Problem& problem) const {
        return leading_tensor(problem).elements();
    }
    /// The tensor whose sizes a smaller problem is asked for by.
    [[nodiscard]] virtual const Tensor& leading_tensor(const Problem& problem) const {
        return problem.tensors[problem.main_output()];
    }
    /// A smaller problem like this one, whose leading tensor has `size` along a dimension.
    [[nodiscard]] virtual Problem cropped(const Problem& problem, int dimension,
                                          std::int64_t size) const;

    /// How many sets of hunting data there are. There must be at least two.
    [[nodiscard]] virtual int hunting_variants(const Problem& problem) const = 0;
    /// Writes the elements of every input.
    virtual void fill(const Problem& problem, const Draw& draw, const Buffers& inputs) const = 0;
    /// After the user's inline values are in place, writes the inputs that must agree with them.
    virtual void follow_inline_values(const Case& /*test_case*/, const Buffers& /*inputs*/) const {}
    /// A layout in which an element's offset is its place in a list of inline values.
    [[nodiscard]] virtual Tensor value_order(const Problem& problem, Argument argument) const;

    /// False for a mask, to which no tolerance applies.
    [[nodiscard]] virtual bool holds_numbers(Argument output) const {
        return output != Argument::dropout_mask;
    }
    /// For `--tolerance=benchdnn`, before any post-ops.
    [[nodiscard]] virtual Threshold benchdnn_threshold(const Problem& problem,
                                                       Argument output) const = 0;

    /// The input that mode A can sweep, because each result is a function of its own element of it.
    [[nodiscard]] virtual std::optional<Argument> swept_argument(const Problem& /*problem*/) const {
        return std::nullopt;
    }
};

/// For a family in which an element of the main output depends on one element of each input. Its
/// data follows from its hints.
class ElementwiseRules : public Rules {
public:
    [[nodiscard]] virtual Hints hints(const Problem& problem) const = 0;

    [[nodiscard]] int hunting_variants(const Problem& problem) const override;
    void fill(const Problem& problem, const Draw& draw, const Buffers& inputs) const override;
    [[nodiscard]] std::optional<Argument> swept_argument(const Problem& problem) const override;
};

// Each is defined in NAME/rules.cpp.
#define BENCHRVV_DECLARE_RULES(Type, name) const Rules& name##_rules();
BENCHRVV_FAMILIES(BENCHRVV_DECLARE_RULES)

const Rules& custom_rules();

const Rules& rules_of(const Problem& problem);

inline const Tensor& leading_tensor_of(const Problem& problem) {
    return rules_of(problem).leading_tensor(problem);
}

/// Whether a tolerance can apply to an output.
inline bool holds_numbers(const Problem& problem, Argument output) {
    return rules_of(problem).holds_numbers(output) && !problem.declared(output).is_opaque;
}

inline std::int64_t work_of(const Problem& problem) {
    return rules_of(problem).work(problem);
}

}  // namespace benchrvv
