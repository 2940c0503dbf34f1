#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "driver/case.hpp"
#include "driver/check/fill.hpp"
#include "driver/grammar/family.hpp"
#include "driver/options.hpp"

namespace benchrvv::debug {

/// Gives a case of `--custom` its tensors, and any other as it is. Nothing if it would be skipped.
using AddBuffers = std::function<std::optional<Case>(const Case&)>;

/// A case in parts that can be edited. It becomes a case again by way of the command line, so
/// whatever fails here also fails when it is typed.
struct Sketch {
    /// Inline values, and the shape of the tensor that they were last given to.
    struct Data {
        std::vector<double> values;
        Shape shape;
    };

    const cli::Family* family = nullptr;
    /// The options of the run that a case needs.
    std::vector<std::string> run_words;
    AddBuffers add_buffers;
    /// Those of `--sizes`, if the first case kept to them. A kernel may well fail beyond them.
    SizeLimits limits;
    /// Without the driver, the inline values and the implementation filter.
    std::vector<std::string> options;
    UserContract contract;
    /// Without the name.
    std::string descriptor;
    std::map<Argument, Data> data;
    /// Whether a tensor that has become smaller keeps its last elements, and not its first.
    bool keeps_last = false;

    Sketch(const Case& test_case, const Options& run, AddBuffers add);

    /// Gives every input that has an option the values that `test_case` has there.
    void pin(const Case& test_case, DataKind kind, std::uint64_t seed, int variant);

    /// Crops the values to their tensors. Gives nothing if the command line refuses the case or
    /// would skip it, or if the case is beyond the limits.
    std::optional<Case> build();

    [[nodiscard]] std::int64_t value_count() const;
};

/// Above this many values, a built case has them in `values` only, and its words lack them.
inline constexpr std::int64_t most_spelled_values = 512;

}  // namespace benchrvv::debug
