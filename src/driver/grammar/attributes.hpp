// benchdnn's attributes. Each of its drivers parses all of them, in one order.
#pragma once

#include <string>
#include <vector>

#include "driver/grammar/family.hpp"
#include "driver/grammar/post_ops.hpp"
#include "driver/grammar/quantization.hpp"

namespace benchrvv::cli {

struct DropoutAttribute {
    Dropout dropout;
    /// The layout of the mask; `undef` for no mask.
    std::string tag = "any";
};

class Attributes {
public:
    /// The family refuses quantization and dropout unless it asks for them.
    struct Wanted {
        std::string post_op_help;
        /// The tensors that can have a scale and a zero point.
        std::vector<Argument> quantized;
        bool dropout = false;
        /// Whether scales and zero points may vary over a tensor, and have other types.
        bool masks = false;
        /// Whether its results lie between 0 and 1.
        bool gives_fractions = false;
    };

    /// Declares the options.
    Attributes(Family& family, const Wanted& wanted);

    /// Adds the attributes and the thread count to a problem that has its other tensors. It may
    /// find the case invalid.
    void apply(Draft& draft, Problem& problem) const;

private:
    Key<QuantizationEntries> scales_;
    Key<QuantizationEntries> zero_points_;
    Key<PostOpChain> post_ops_;
    Key<DropoutAttribute> dropout_;
    Key<int> threads_;
};

}  // namespace benchrvv::cli
