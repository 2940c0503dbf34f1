// The grammar of `--attr-scales` and `--attr-zero-points`.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "driver/grammar/family.hpp"

namespace benchrvv::cli {

/// The scale or the zero point of one tensor: one value, or an input that holds several.
struct QuantizationEntry {
    /// Bit d is set if it varies along dimension d.
    std::uint64_t mask = 0;
    /// For a mask of 0.
    double value = 0;
    DataType type = DataType::f32;
    /// How many neighbours share a value, along each of the last two dimensions. It may be empty.
    Shape groups;
    /// Whether the kernel is to choose the values itself, which benchrvv lacks.
    bool is_computed = false;
};

using QuantizationEntries = std::map<Argument, QuantizationEntry>;

/// Reads the entries of one of the two options.
struct QuantizationParser {
    enum class Kind : std::uint8_t { scales, zero_points };

    Kind kind;
    /// The tensors that can have an entry.
    std::vector<Argument> arguments;
    /// Without it, an entry must be one f32 scale or s32 zero point.
    bool takes_masks;

    Spelled<QuantizationEntries> operator()(std::string_view text) const;
};

/// The entries that a sweep tries for these tensors. `gives_fractions` says that the results lie
/// between 0 and 1, so that only a small scale can tell them apart.
std::vector<Parameter> scale_parameters(std::span<const Argument> arguments, bool gives_fractions);
std::vector<Parameter> zero_point_parameters(std::span<const Argument> arguments);

/// Sets the single values in the problem, and adds an input for each other entry.
void add_quantization(Draft& draft, Problem& problem, const QuantizationEntries& scales,
                      const QuantizationEntries& zero_points);

}  // namespace benchrvv::cli
